/** Reads again whatever the host's events have made stale. */
import type { QueryFilters } from "@tanstack/react-query";
import { queryClient } from "./queries";
import { type Method, subscribe } from "./transport";
import type { Event } from "./types";

type Key = [] | [Method, object?];

const BURST_MS = 60;

function staleKeys(event: Event): Key[] {
  switch (event.type) {
    case "projects_changed":
      return [["projects.list"]];
    case "automation_changed":
      return [["automations.list"], ["automations.get", { automation: event.automation }]];
    case "run_changed":
      return [
        ["runs.list"],
        ["runs.get", { run: event.run }],
        ["runs.patch", { run: event.run }],
        ...staleKeys({ type: "automation_changed", automation: event.automation }),
      ];
    case "settings_changed":
      return [["settings.get"]];
    case "agents_changed":
      return [["agents.list"]];
    case "resync":
      return [[]];
    case "entry":
    case "install_progress":
      return [];
  }
}

/** A burst of events becomes one round of reads, and rounds never overlap. */
export function keepFresh() {
  const stale = new Map<string, Key>();
  let working = false;

  async function work() {
    working = true;
    while (stale.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, BURST_MS));
      const keys = [...stale.values()];
      stale.clear();
      await Promise.all(keys.map(readAgain));
    }
    working = false;
  }

  subscribe((event) => {
    for (const key of staleKeys(event)) stale.set(JSON.stringify(key), key);
    if (!working) void work();
  });
}

async function readAgain(queryKey: Key) {
  // A check starts an agent, which would hold up every later round.
  const filter: QueryFilters = { queryKey, predicate: (query) => query.queryKey[0] !== "agents.check" };
  // A read that is under way may have been answered before the change.
  await queryClient.cancelQueries(filter);
  await queryClient.invalidateQueries(filter);
}
