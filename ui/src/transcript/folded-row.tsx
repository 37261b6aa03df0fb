/** A line of a transcript that unfolds on a click. */
import clsx from "clsx";
import { ChevronRight, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export type FoldState = { open: boolean; toggle: () => void };

type Props = { icon: LucideIcon; title: string; state?: ReactNode; fold: FoldState; children: ReactNode };

export function FoldedRow({ icon: Icon, title, state, fold, children }: Props) {
  return (
    <>
      <button
        type="button"
        aria-expanded={fold.open}
        onClick={fold.toggle}
        className="flex h-7 max-w-full items-center gap-2 rounded-md text-muted hover:text-ink"
      >
        <Icon className="text-faint" />
        <span className="truncate">{title}</span>
        {state}
        <ChevronRight className={clsx("text-faint", fold.open && "rotate-90")} />
      </button>
      {fold.open && <div className="pt-0.5 pb-2.5 pl-5.5 text-muted">{children}</div>}
    </>
  );
}
