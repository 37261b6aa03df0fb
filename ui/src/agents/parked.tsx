/** Says that an agent's runs wait for its usage limit to reset, and offers to try sooner. */
import { useAction } from "@/api/queries";
import type { AgentInfo } from "@/api/types";
import { Button } from "@/components/button";
import { FailureNotice, Notice } from "@/components/notice";
import { Time } from "@/components/time";

export function Parked({ agent: { id, label, parked_until } }: { agent: AgentInfo }) {
  const retry = useAction("agents.retry");
  if (!parked_until) return null;
  const action = (
    <Button busy={retry.isPending} onClick={() => retry.mutate({ agent: id })}>
      Try now
    </Button>
  );
  return (
    <>
      <Notice level="warning" title={`${label} has reached a usage limit`} action={action}>
        Its runs wait, and go on by themselves. Next try: <Time at={parked_until} />
      </Notice>
      <FailureNotice failure={retry.error} />
    </>
  );
}
