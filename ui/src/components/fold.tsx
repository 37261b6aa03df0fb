/** A section that stays folded until it is wanted. */
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

export function Fold({ title, summary, children }: { title: string; summary: string; children: ReactNode }) {
  return (
    <details className="group/fold">
      <summary className="flex h-10 list-none items-center gap-2 rounded-lg px-3 hover:bg-hover [&::-webkit-details-marker]:hidden">
        <ChevronRight className="text-faint transition-transform group-open/fold:rotate-90" />
        <span className="font-medium">{title}</span>
        <span className="ml-auto truncate pl-4 text-faint text-xs">{summary}</span>
      </summary>
      <div className="flex flex-col gap-4 px-4 pt-2 pb-4">{children}</div>
    </details>
  );
}
