/** When a run was due and ran, who did the work, and where. */
import { useAgentLabel } from "@/api/queries";
import type { RunDetail } from "@/api/types";
import { Code } from "@/components/code";
import { Fact, Facts } from "@/components/facts";
import { Status } from "@/components/status";
import { Aside } from "@/components/table";
import { Elapsed, Time } from "@/components/time";
import { ENVIRONMENTS, PERMISSIONS } from "@/format/definition";
import { dollars, REPORTS, slotNote, TRIGGERS } from "@/format/run";
import { ProjectLink } from "@/screens/project/project-link";

export function RunFacts({ detail: { run, definition, context, workspace } }: { detail: RunDetail }) {
  const agent = useAgentLabel(run.agent);
  const zone = definition.schedule?.zone;
  return (
    <Facts>
      <Fact name="Status">
        <Status status={run.status} />
      </Fact>
      <Fact name="Reported">{run.reported && REPORTS[run.reported]}</Fact>
      <Fact name={run.scheduled_at ? "Scheduled" : "Trigger"}>
        {run.scheduled_at ? <Time exact at={run.scheduled_at} zone={zone} /> : TRIGGERS[run.trigger]}
        <Aside>{slotNote(run)}</Aside>
      </Fact>
      <Fact name="First due">
        {run.slots > 1 && run.first_slot_at && <Time exact at={run.first_slot_at} zone={zone} />}
      </Fact>
      <Fact name="Started">{run.started_at && <Time exact at={run.started_at} />}</Fact>
      <Fact name="Duration">{run.started_at && <Elapsed from={run.started_at} to={run.finished_at} />}</Fact>
      <Fact name="Agent">{agent ?? "Shell"}</Fact>
      <Fact name="Model">{run.model}</Fact>
      <Fact name="Permissions">{agent && PERMISSIONS[definition.permissions]}</Fact>
      <Fact name="Tokens">{run.tokens?.toLocaleString()}</Fact>
      <Fact name="Cost">{run.cost_usd !== null && dollars(run.cost_usd)}</Fact>
      <Fact name="Project">
        <ProjectLink id={run.project_id} />
      </Fact>
      <Fact name="Environment">
        {workspace &&
          ENVIRONMENTS[workspace.is_worktree ? "worktree" : "local"] +
            (workspace.base ? `, from ${workspace.base}` : "")}
      </Fact>
      <Fact name="Commit">{workspace?.commit && <Code>{workspace.commit.slice(0, 10)}</Code>}</Fact>
      <Fact name="Folder">{workspace?.path && <Code>{workspace.path}</Code>}</Fact>
      <Fact name="Context">
        {context && <p className="max-h-40 overflow-y-auto whitespace-pre-wrap">{context}</p>}
      </Fact>
    </Facts>
  );
}
