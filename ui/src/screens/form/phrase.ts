/** Has the host read a schedule typed in words, and sets the form's controls from it. */
import { Failure } from "@/api/failure";
import { call } from "@/api/transport";
import { draftSchedule } from "@/schedule/draft";
import type { Draft, Phrase, Timing } from "./draft";

const UNREAD =
  "That is not a schedule that Rota can read. Try “every weekday at 9:00”, or use the controls below.";

/** Throws a `Failure` unless every word is accounted for. */
export async function readPhrase({ text, before }: Pick<Phrase, "text" | "before">): Promise<Timing> {
  const timezone = before.schedule.zone.trim() || undefined;
  const { schedule, question, task, max_runs, stop_when } = await call("schedule.read", {
    text,
    timezone,
  }).catch(({ code, message, hint }: Failure) => {
    throw new Failure({ code, message, hint, field: "phrase" });
  });
  if (question || !schedule) throw Failure.invalid("phrase", question ?? UNREAD);
  if (task)
    throw Failure.invalid("phrase", `“${task}” is not part of a schedule. The task goes in the box above.`);
  const read = draftSchedule(schedule, schedule.zone);
  return {
    schedule: { ...read, ends: read.ends || before.schedule.ends },
    maxRuns: max_runs === null ? before.maxRuns : String(max_runs),
    stop_when: stop_when ?? before.stop_when,
  };
}

/** Emptying the box puts back what the phrase had replaced. */
export function typePhrase({ phrase, schedule, maxRuns, stop_when }: Draft, text: string): Partial<Draft> {
  const before = phrase?.before ?? { schedule, maxRuns, stop_when };
  return text.trim() ? { phrase: { text, applied: false, before } } : { ...before, phrase: null };
}

/** Once a control is set by hand, the phrase no longer says what the form holds. */
export function dropOutdatedPhrase({ phrase }: Draft, part: Partial<Draft>): Partial<Draft> {
  if (!phrase || "phrase" in part) return part;
  if ("schedule" in part || (phrase.applied && ("maxRuns" in part || "stop_when" in part)))
    return { ...part, phrase: null };
  // An unread phrase stays, to be refused, and does not undo the limits that are set meanwhile.
  const { maxRuns = phrase.before.maxRuns, stop_when = phrase.before.stop_when } = part;
  return { ...part, phrase: { ...phrase, before: { ...phrase.before, maxRuns, stop_when } } };
}
