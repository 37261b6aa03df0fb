/** What an agent has proposed, with exactly what Accept would do. */
import { CircleCheck, CircleMinus, Lightbulb } from "lucide-react";
import { useRoute } from "wouter";
import { useAction, useCall, useProject, useThread } from "@/api/queries";
import type { Automation, Proposal } from "@/api/types";
import { Button } from "@/components/button";
import { Card } from "@/components/card";
import { Cautions } from "@/components/cautions";
import { Unloaded } from "@/components/page";
import { TextLink } from "@/components/text-link";
import { ChangedTerms, NewTerms } from "./terms-view";

const KINDS = {
  create: { label: "Proposed automation", note: "It cannot run until you accept it." },
  update: { label: "Proposed edit", note: "Nothing changes until you accept it." },
  pause: { label: "Proposed pause", note: "Nothing changes until you accept it." },
};

const CLOSED = {
  accepted: "Proposal accepted",
  dismissed: "Proposal dismissed",
  superseded: "Proposal out of date",
};

type Props = { automation: Automation; proposal: Proposal };

export function ProposalCard({ id, automation }: { id: string; automation: Automation }) {
  const query = useCall("proposals.get", { proposal: id });
  const proposal = query.data;
  if (!proposal) return <Unloaded query={query} />;
  if (proposal.state === "open") return <Open automation={automation} proposal={proposal} />;
  const icon = proposal.state === "accepted" ? CircleCheck : CircleMinus;
  return (
    <Card icon={icon} label={CLOSED[proposal.state]} title={<AutomationName automation={automation} />} />
  );
}

export function AutomationName({ automation: { id, name, deleted } }: { automation: Automation }) {
  const to = `/automations/${id}`;
  const [here] = useRoute(to);
  return here || deleted ? name : <TextLink to={to}>{name}</TextLink>;
}

function Open({ automation, proposal }: Props) {
  const accept = useAction("proposals.accept");
  const dismiss = useAction("proposals.dismiss");
  const { id, kind, definition, grants, reason } = proposal;
  const disabled = accept.isPending || dismiss.isPending;
  const buttons = (
    <>
      <Button disabled={disabled} onClick={() => dismiss.mutate({ proposal: id })}>
        Dismiss
      </Button>
      <Button look="primary" disabled={disabled} onClick={() => accept.mutate({ proposal: id })}>
        Accept
      </Button>
    </>
  );
  const note = (
    <>
      <Origin automation={automation} proposal={proposal} />
      {KINDS[kind].note}
    </>
  );
  return (
    <Card
      urgent
      icon={Lightbulb}
      label={KINDS[kind].label}
      title={<AutomationName automation={automation} />}
      failure={dismiss.error ?? accept.error}
      note={note}
      buttons={buttons}
    >
      {kind === "create" && <NewTerms definition={definition} />}
      {kind === "update" && <ChangedTerms automation={automation} definition={definition} />}
      {reason && <p className="wrap-anywhere whitespace-pre-wrap">{reason}</p>}
      <Cautions label="Accept grants this" sentences={grants} />
    </Card>
  );
}

function Origin({ automation, proposal: { thread_id } }: Props) {
  const project = useProject(automation.project_id);
  const thread = useThread(thread_id);
  const to = `/threads/${thread_id}`;
  const [here] = useRoute(to);
  if (here) return null;
  const place = project ? `For ${project.name}, from` : "From";
  if (!thread) return `${place} an agent${thread_id ? "" : " outside Rota"}. `;
  return (
    <>
      {place} <TextLink to={to}>this thread</TextLink>.{" "}
    </>
  );
}
