/** Warns of an agent that could not run now, and offers the remedy on the spot. */
import { Download } from "lucide-react";
import type { AgentInfo } from "@/api/types";
import { Button } from "@/components/button";
import { FailureNotice, Notice } from "@/components/notice";
import { useCheck } from "./use-check";
import { useInstall } from "./use-install";

export function Readiness({ agent }: { agent: AgentInfo }) {
  const { check, checking, failure, checkAgain } = useCheck(agent);
  if (!agent.program) return <Missing agent={agent} />;
  if (!check?.problem) return <FailureNotice failure={failure} />;
  const again = (
    <Button busy={checking} onClick={checkAgain}>
      Check again
    </Button>
  );
  return (
    <Notice level="warning" title={check.problem} action={again}>
      {check.remedy}
    </Notice>
  );
}

function Missing({ agent }: { agent: AgentInfo }) {
  const { progress, failure, install } = useInstall(agent);
  const action = agent.pinned_version && (
    <Button icon={Download} busy={progress !== null} onClick={install}>
      Install
    </Button>
  );
  return (
    <>
      <Notice level="warning" title={`${agent.label} is not installed`} action={action}>
        {progress ?? "It cannot take a turn until it is. A shell script needs no agent."}
      </Notice>
      <FailureNotice failure={failure} />
    </>
  );
}
