/** An agent's request, with exactly what it wants to do. */
import { useMutation } from "@tanstack/react-query";
import { Hand, ShieldCheck, ShieldX } from "lucide-react";
import type { Decision, EntryId, ToolCall } from "@/api/types";
import { Button } from "@/components/button";
import { FailureNotice } from "@/components/notice";
import { Badge } from "@/components/status";
import { Time } from "@/components/time";
import { FoldedRow, type FoldState } from "./folded-row";
import { ToolDetails } from "./tool-call";

export type Answer = (entry: EntryId, allow: boolean) => Promise<unknown>;

const DECISIONS = {
  allowed: "Allowed",
  denied: "Denied",
  expired: "Not answered in time",
  withdrawn: "Withdrawn",
};

type Props = {
  call: ToolCall;
  deadline: string;
  decision: Decision | null;
  fold: FoldState;
  onAnswer: (allow: boolean) => Promise<unknown>;
};

export function Approval({ call, deadline, decision, fold, onAnswer }: Props) {
  const answer = useMutation({ mutationFn: onAnswer });
  if (decision) {
    const allowed = decision === "allowed";
    const state = <Badge warn={!allowed}>{DECISIONS[decision]}</Badge>;
    return (
      <FoldedRow icon={allowed ? ShieldCheck : ShieldX} title={call.title} state={state} fold={fold}>
        <ToolDetails call={call} />
      </FoldedRow>
    );
  }
  return (
    <section aria-label="Approval request" className="py-2">
      <div className="flex flex-col gap-3 rounded-lg border border-warn/35 bg-warn/5 p-3.5">
        <div className="flex gap-2">
          <Hand className="mt-0.75 text-warn" />
          <div className="wrap-anywhere">
            <p className="font-medium">The agent asks for your approval</p>
            {call.title !== call.command && <p className="text-muted">{call.title}</p>}
          </div>
        </div>
        <ToolDetails call={call} />
        <FailureNotice failure={answer.error} />
        <div className="flex items-center gap-2">
          <p className="flex-1 text-muted text-xs">
            Deadline: <Time at={deadline} />. Then it is refused.
          </p>
          <Button disabled={answer.isPending} onClick={() => answer.mutate(false)}>
            Deny
          </Button>
          <Button look="primary" disabled={answer.isPending} onClick={() => answer.mutate(true)}>
            Allow
          </Button>
        </div>
      </div>
    </section>
  );
}
