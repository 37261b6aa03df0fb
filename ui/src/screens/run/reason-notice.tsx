/** Why a run waits or did not succeed, with the remedy. */
import type { NoteLevel, Run, RunStatus } from "@/api/types";
import { LinkButton } from "@/components/button";
import { Notice } from "@/components/notice";
import { plainOutput } from "@/format/terminal";

const LEVELS: Partial<Record<RunStatus, NoteLevel>> = {
  failed: "error",
  blocked: "warning",
  interrupted: "warning",
};

export function ReasonNotice({ run: { reason, status } }: { run: Run }) {
  if (!reason) return null;
  const mendedInSettings = reason.code === "auth" || reason.code === "agent";
  return (
    <Notice
      level={LEVELS[status] ?? "info"}
      title={plainOutput(reason.message)}
      action={mendedInSettings && <LinkButton to="/settings">Check agents</LinkButton>}
    >
      {reason.hint}
    </Notice>
  );
}
