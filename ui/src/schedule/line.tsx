/** Controls set among words, to be read as a sentence. */
import type { ReactNode } from "react";

export function Line({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap items-center gap-2 text-muted *:text-ink">{children}</div>;
}

export function Narrow({ children }: { children: ReactNode }) {
  return <div className="w-16">{children}</div>;
}
