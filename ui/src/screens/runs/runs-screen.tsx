/** The runs of every automation, with filters. */
import { History, ListFilter, X } from "lucide-react";
import { useState } from "react";
import { useCall } from "@/api/queries";
import type { ListRuns } from "@/api/types";
import { Button, LinkButton } from "@/components/button";
import { type Option, Select } from "@/components/inputs";
import { Empty, Scroller, TitleBar } from "@/components/page";
import { STATUSES } from "@/components/status";
import { TRIGGERS } from "@/format/run";
import { RunTable } from "./run-table";

const STATUS_OPTIONS = Object.entries(STATUSES).map(([status, { word }]) => [status, word] as const);

/** Outlives the screen, so that coming back from a run finds the same list. */
let lastFilter: ListRuns = {};

export function RunsScreen() {
  const [filter, setFilter] = useState(lastFilter);
  const projects = useCall("projects.list", {}).data ?? [];
  const automations = useCall("automations.list", {}).data ?? [];
  const filtered = Object.values(filter).some(Boolean);
  // The chosen one stays, or its picker would show a bare id once another project is chosen.
  const offered = automations.filter(
    ({ id, project_id }) => id === filter.automation || project_id === (filter.project ?? project_id),
  );

  function apply(next: ListRuns) {
    lastFilter = next;
    setFilter(next);
  }
  const picker = (
    key: "status" | "project" | "automation" | "trigger",
    options: readonly Option<string>[],
  ) => (
    <div className="w-40 min-w-0">
      <Select
        aria-label={`Filter by ${key}`}
        value={filter[key] ?? ""}
        options={[["", `Any ${key}`], ...options]}
        onChange={(value) => apply({ ...filter, [key]: value || undefined })}
      />
    </div>
  );

  return (
    <>
      <TitleBar title="All runs" />
      <div className="flex items-center gap-2 border-b px-gutter py-2">
        {picker("status", STATUS_OPTIONS)}
        {picker("project", byName(projects))}
        {picker("automation", byName(offered))}
        {picker("trigger", Object.entries(TRIGGERS))}
        {filtered && (
          <Button look="quiet" icon={X} onClick={() => apply({})}>
            Clear
          </Button>
        )}
      </div>
      <Scroller>
        <RunTable named filter={filter}>
          {filtered ? (
            <Empty icon={ListFilter} title="No run matches" detail="Clear a filter to see more." />
          ) : (
            <Empty
              icon={History}
              title="Nothing has run yet"
              detail="Wait for a schedule, or click Run now on an automation."
            >
              <LinkButton to="/automations">Go to automations</LinkButton>
            </Empty>
          )}
        </RunTable>
      </Scroller>
    </>
  );
}

function byName(items: { id: string; name: string }[]): Option<string>[] {
  return items.map(({ id, name }) => [id, name]);
}
