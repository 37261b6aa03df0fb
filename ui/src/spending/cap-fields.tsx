/** The fields for a run's caps, and for a budget. Automations, projects and Settings all ask these. */
import { Field, FieldError, FieldRow, useFieldFailure } from "@/components/field";
import { Input } from "@/components/inputs";
import { bind, type Editing } from "@/components/use-draft";
import { type BudgetDraft, firstCaps, MEASURES, PERIODS, type RunCaps, type RunCapsDraft } from "./caps";

const RUN_CAPS = [
  ["max_turns", "Turns a run", "Calls of the model."],
  ["max_tokens", "Tokens a run", "It can overshoot by one call."],
  ["max_cost_usd", "Dollars a run", "Going past a cap fails the run."],
] as const;

/** `layers` is what applies while a field is empty. */
export function RunCapFields({ form, layers }: { form: Editing<RunCapsDraft>; layers: RunCaps[] }) {
  const inherited = firstCaps(layers);
  return (
    <FieldRow>
      {RUN_CAPS.map(([key, label, help]) => (
        <Field key={key} label={label} name={key} help={help}>
          <Input
            inputMode="decimal"
            placeholder={inherited[key] === null ? "No cap" : `Default (${inherited[key]})`}
            {...bind(form, key)}
          />
        </Field>
      ))}
    </FieldRow>
  );
}

export function BudgetFields({ form }: { form: Editing<BudgetDraft> }) {
  const failure = useFieldFailure("budget");
  return (
    <>
      {PERIODS.map(([period, words]) => (
        <FieldRow key={period}>
          {MEASURES.map(([measure, noun]) => (
            <Field key={measure} label={`${noun} ${words}`} name={`${period}_${measure}`}>
              <Input inputMode="decimal" placeholder="No cap" {...bind(form, `${period}_${measure}`)} />
            </Field>
          ))}
        </FieldRow>
      ))}
      {failure && <FieldError failure={failure} />}
      <p className="text-faint text-xs">
        Once a day's or a month's cap is reached, further runs are skipped. Runs in progress finish.
      </p>
    </>
  );
}
