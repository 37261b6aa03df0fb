/** What a run has used, against its caps. */
import type { RunDetail } from "@/api/types";
import { Fact } from "@/components/facts";
import { isUnfinished } from "@/components/status";
import { Aside } from "@/components/table";
import { Elapsed } from "@/components/time";
import { dollars } from "@/format/run";
import { count } from "@/format/words";
import { costNote } from "@/spending/cost";

const plain = (amount: number) => amount.toLocaleString();

export function UsageFacts({ detail: { run, definition } }: { detail: RunDetail }) {
  if (!run.started_at) return null;

  function against(used: number | null, cap: number | null, inWords: (amount: number) => string) {
    // A script uses none of these, unless an agent has judged it.
    if (used === null && run.agent === null) return null;
    const unknown = isUnfinished(run.status) ? "Not known yet" : "Unknown";
    return (
      <>
        {used === null ? unknown : inWords(used)}
        {cap !== null && <Cap>{`${used === null ? "· cap" : "of"} ${inWords(cap)}`}</Cap>}
      </>
    );
  }
  const cost = against(run.cost_usd, definition.max_cost_usd, dollars);
  return (
    <>
      <Fact name="Duration">
        <Elapsed from={run.started_at} to={run.finished_at} />
        <Aside>Cap: {count(definition.timeout_minutes, "minute")} of work</Aside>
      </Fact>
      <Fact name="Turns">{against(run.turns, definition.max_turns, plain)}</Fact>
      <Fact name="Tokens">{against(run.tokens, definition.max_tokens, plain)}</Fact>
      <Fact name="Cost">
        {cost && (
          <>
            {cost}
            <Aside>{costNote(run)}</Aside>
          </>
        )}
      </Fact>
    </>
  );
}

function Cap({ children }: { children: string }) {
  return <span className="text-faint"> {children}</span>;
}
