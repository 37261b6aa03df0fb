/** A request that needs nothing from the reader: what became of it, who decided, and why. */
import clsx from "clsx";
import { ChevronRight, Shield, ShieldCheck, ShieldX } from "lucide-react";
import type { Decision, Ground, ToolCall } from "@/api/types";
import { Message } from "@/components/message";
import { decisionInWords } from "@/format/decision";
import type { FoldState } from "./folded-row";
import { ToolDetails } from "./tool-call";

type Props = {
  call: ToolCall;
  decision: Decision | null;
  ground: Ground | null;
  /** The row above names the call already. */
  underCall: boolean;
  fold: FoldState;
};

export function DecisionLine({ call, decision, ground, underCall, fold }: Props) {
  const isRefused = decision === "denied" || decision === "expired";
  const Icon = isRefused ? ShieldX : decision === "allowed" ? ShieldCheck : Shield;
  return (
    <div className={clsx(underCall && "pl-5.5")}>
      <button
        type="button"
        aria-expanded={fold.open}
        onClick={fold.toggle}
        className="flex h-6 max-w-full items-center gap-1.5 rounded-md text-faint text-xs hover:text-ink"
      >
        <Icon className={clsx(isRefused && "text-warn")} />
        <span className={clsx("shrink-0 font-medium", isRefused && "text-warn")}>
          {decisionInWords(decision, ground)}
        </span>
        {!underCall && <span className="max-w-56 shrink-0 truncate">· {call.title}</span>}
        {ground && (
          <span className="truncate">
            · <Message text={ground.why} />
          </span>
        )}
        <ChevronRight className={clsx(fold.open && "rotate-90")} />
      </button>
      {fold.open && (
        <div className="wrap-anywhere flex flex-col gap-2 pt-0.5 pb-2.5 pl-5.5 text-muted">
          {ground && (
            <p>
              <Message text={ground.why} />
            </p>
          )}
          <ToolDetails call={call} />
        </div>
      )}
    </div>
  );
}
