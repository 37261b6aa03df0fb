/** The proposals that wait for a person: new automations, and changes to saved ones. */
import { useState } from "react";
import type { Automation } from "@/api/types";
import { Button } from "@/components/button";
import { count } from "@/format/words";
import { ProposalCard } from "@/proposal/proposal-card";

const CARDS_AT_ONCE = 2;

export function ProposedGroup({ automations }: { automations: Automation[] }) {
  const [limit, setLimit] = useState(CARDS_AT_ONCE);
  const open = automations.flatMap((automation) =>
    automation.proposal_id ? [{ id: automation.proposal_id, automation }] : [],
  );
  if (open.length === 0) return null;
  return (
    <section aria-label="Proposed" className="border-b">
      <h2 className="flex h-8 items-center border-b bg-sunken px-gutter font-medium text-faint text-xs">
        Proposed · {open.length}
      </h2>
      <div className="grid @4xl:grid-cols-2 grid-cols-1 items-start gap-3 p-gutter">
        {open.slice(0, limit).map((proposal) => (
          <ProposalCard key={proposal.id} {...proposal} />
        ))}
        {open.length > limit && (
          <div className="col-span-full text-center">
            <Button onClick={() => setLimit(limit * 5)}>
              Show more ({count(open.length - limit, "proposal")} left)
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
