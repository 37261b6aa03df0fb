/** What a run was refused, and the one click that lets a blocked run go on. */
import clsx from "clsx";
import { ShieldX } from "lucide-react";
import { useLocation } from "wouter";
import { useAction } from "@/api/queries";
import type { Refusal, RunDetail } from "@/api/types";
import { Button, LinkButton } from "@/components/button";
import { Message } from "@/components/message";
import { FailureNotice } from "@/components/notice";
import { DECIDERS } from "@/format/decision";
import { count } from "@/format/words";

export function Refusals({ detail: { run, refusals, continued_by } }: { detail: RunDetail }) {
  const [, navigate] = useLocation();
  const goOn = useAction("runs.continue", (next) => navigate(`/runs/${next.id}`));
  if (refusals.length === 0) return null;
  // A run that failed may have done so for want of what it was refused.
  const fellShort = run.status === "blocked" || run.status === "failed";
  const canGoOn = fellShort && !continued_by && refusals.some(({ can_be_allowed }) => can_be_allowed);
  const refused = `${count(refusals.length, "request")} ${refusals.length === 1 ? "was" : "were"} refused`;
  return (
    <section
      aria-label="Refused"
      className={clsx(
        "flex flex-col gap-2 rounded-lg border px-3 py-2.5",
        fellShort ? "border-warn/25 bg-warn/7" : "bg-sunken",
      )}
    >
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <ShieldX className={fellShort ? "text-warn" : "text-faint"} />
        <h2 className="flex-1 whitespace-nowrap font-medium">
          {fellShort ? refused : `${refused} along the way`}
        </h2>
        {continued_by && <LinkButton to={`/runs/${continued_by}`}>Open the run that continued it</LinkButton>}
        {canGoOn && (
          <Button look="primary" busy={goOn.isPending} onClick={() => goOn.mutate({ run: run.id })}>
            Allow and continue
          </Button>
        )}
      </div>
      <ul className="wrap-anywhere flex flex-col gap-2 pl-6">
        {refusals.map((refusal, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the same thing may be refused twice
          <Refused key={index} refusal={refusal} fellShort={fellShort} />
        ))}
      </ul>
      {canGoOn && (
        <p className="border-warn/25 border-t pt-2 pl-6 text-muted text-xs">
          Continuing starts a run in the same thread and workspace, and saves no rule.
        </p>
      )}
      <FailureNotice failure={goOn.error} />
    </section>
  );
}

function Refused({ refusal, fellShort }: { refusal: Refusal; fellShort: boolean }) {
  const { title, command, mcp_tool, paths, ground, can_be_allowed } = refusal;
  const exact = command ?? mcp_tool;
  return (
    <li>
      {!exact && <p>{title}</p>}
      <p className="whitespace-pre-wrap font-mono text-xs leading-5">{exact ?? paths.join("\n")}</p>
      <p className="text-muted text-xs">
        By {DECIDERS[ground.by]} · <Message text={ground.why} />
        {fellShort && !can_be_allowed && " Continuing cannot allow it."}
      </p>
    </li>
  );
}
