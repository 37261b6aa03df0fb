/** When an automation stops by itself, and what becomes of the times that it missed. */
import { Cards } from "@/components/choices";
import { Field, FieldRow } from "@/components/field";
import { Fold } from "@/components/fold";
import { Input, Select } from "@/components/inputs";
import { bind, type Editing } from "@/components/use-draft";
import { failurePolicy, MISSED } from "@/format/definition";
import type { Draft } from "./draft";

const MISSED_CARDS = [
  ["coalesce", MISSED.coalesce, "All the missed times become one run, as soon as Rota is back."],
  ["skip", MISSED.skip, "A time noticed five minutes late or more is recorded as skipped."],
] as const;

function policyWords(failures: string) {
  return failurePolicy(failures === "never" ? null : Number(failures));
}

export function StoppingFold(form: Editing<Draft>) {
  const { failures, maxRuns } = form.draft;
  const limits = [...new Set(["1", "3", "5", failures, "never"])];
  const summary = [policyWords(failures), maxRuns.trim() && `Max runs: ${maxRuns}`]
    .filter(Boolean)
    .join(" · ");
  return (
    <Fold title="Stopping" summary={summary}>
      <FieldRow>
        <Field label="On failure" name="stop_after_failures" help="A success resets the count.">
          <Select
            options={limits.map((limit) => [limit, policyWords(limit)] as const)}
            {...bind(form, "failures")}
          />
        </Field>
        <Field label="Max runs" name="max_runs" help="Run now does not count.">
          <Input inputMode="numeric" placeholder="No limit" {...bind(form, "maxRuns")} />
        </Field>
        <Field label="Timeout (minutes)" name="timeout_minutes" help="Working time for one run.">
          <Input inputMode="decimal" {...bind(form, "timeout")} />
        </Field>
      </FieldRow>
    </Fold>
  );
}

export function MissedFold(form: Editing<Draft>) {
  const { missed } = form.draft;
  return (
    <Fold title="Missed runs" summary={MISSED[missed]}>
      <p className="text-muted">
        A time is missed when the computer is asleep or off, or Rota is not running.
      </p>
      <Cards label="Missed runs" options={MISSED_CARDS} {...bind(form, "missed")} />
      {missed === "coalesce" && (
        <Field
          label="Catch up within"
          name="catch_up_within"
          help="Such as 6h or 2 days. A later catch-up is skipped."
        >
          <Input placeholder="No limit" {...bind(form, "catchUp")} />
        </Field>
      )}
    </Fold>
  );
}
