/** An automation as it is being typed, and the definition that it makes. */
import type { Definition, Environment, Missed, Permissions, Task } from "@/api/types";
import { lines, minutes, optional, type Pair, variables, wholeNumber } from "@/format/typed";
import { draftSchedule, type ScheduleDraft, toSchedule } from "@/schedule/draft";

export type Draft = {
  project: string;
  name: string;
  kind: Task["kind"];
  text: string;
  schedule: ScheduleDraft;
  agent: string;
  model: string;
  options: Record<string, string>;
  permissions: Permissions;
  environment: Environment;
  base: string;
  workdir: string;
  copy: string;
  /** Overrides the defaults with an empty list. */
  copyNothing: boolean;
  setup: string;
  env: Pair[];
  /** A number, or "never". */
  failures: string;
  maxRuns: string;
  timeout: string;
  missed: Missed;
  catchUp: string;
};

const NAME_CHARACTERS = 60;

export function blankDefinition(zone: string): Definition {
  return {
    name: "",
    task: { kind: "prompt", text: "" },
    schedule: { rules: [{ kind: "weekdays", times: ["09:00"] }], zone, ends: null },
    agent: null,
    model: null,
    model_options: {},
    environment: "auto",
    base: null,
    workdir: null,
    copy: null,
    setup: null,
    permissions: "ask",
    env: {},
    max_runs: null,
    stop_after_failures: 3,
    missed: "coalesce",
    catch_up_within: null,
    timeout_minutes: 60,
  };
}

export function toDraft(definition: Definition, project: string, systemZone: string): Draft {
  return {
    project,
    name: definition.name,
    ...definition.task,
    schedule: draftSchedule(definition.schedule, systemZone),
    agent: definition.agent ?? "",
    model: definition.model ?? "",
    options: definition.model_options,
    permissions: definition.permissions,
    environment: definition.environment,
    base: definition.base ?? "",
    workdir: definition.workdir ?? "",
    copy: definition.copy?.join("\n") ?? "",
    copyNothing: definition.copy?.length === 0,
    setup: definition.setup ?? "",
    env: Object.entries(definition.env).map(([name, value]) => ({ name, value })),
    failures: String(definition.stop_after_failures ?? "never"),
    maxRuns: String(definition.max_runs ?? ""),
    timeout: String(definition.timeout_minutes),
    missed: definition.missed,
    catchUp: definition.catch_up_within ?? "",
  };
}

/** Leaves out what the form hides, such as a script's agent. Throws a `Failure` that names its field. */
export function toDefinition(draft: Draft): Definition {
  const hasAgent = draft.kind === "prompt";
  const hasWorktree = draft.environment !== "local";
  const copy = lines(draft.copy);
  return {
    name: draft.name.trim() || suggestedName(draft.text),
    task: { kind: draft.kind, text: draft.text },
    schedule: toSchedule(draft.schedule),
    agent: hasAgent ? optional(draft.agent) : null,
    model: hasAgent ? optional(draft.model) : null,
    model_options: Object.fromEntries(Object.entries(draft.options).filter(([, value]) => hasAgent && value)),
    permissions: hasAgent ? draft.permissions : "ask",
    environment: draft.environment,
    base: hasWorktree ? optional(draft.base) : null,
    workdir: optional(draft.workdir),
    copy: draft.copyNothing ? [] : hasWorktree && copy.length > 0 ? copy : null,
    setup: draft.setup.trim() ? draft.setup : null,
    env: variables(draft.env, "env"),
    max_runs: draft.maxRuns.trim() ? wholeNumber(draft.maxRuns, "max_runs") : null,
    stop_after_failures: draft.failures === "never" ? null : Number(draft.failures),
    missed: draft.missed,
    catch_up_within: draft.missed === "coalesce" ? optional(draft.catchUp) : null,
    timeout_minutes: minutes(draft.timeout, "timeout_minutes"),
  };
}

/** The first sentence of the instructions, cut at a word if it is long. */
export function suggestedName(text: string): string {
  const line = lines(text).find((each) => !each.startsWith("#!")) ?? "";
  const [opening = ""] = line
    .replace(/^#+\s*/, "")
    .replace(/\s+/g, " ")
    .split(/\.(?: |$)/);
  const characters = [...opening];
  if (characters.length <= NAME_CHARACTERS) return opening;
  return characters.slice(0, NAME_CHARACTERS).join("").replace(/ \S*$/, "");
}
