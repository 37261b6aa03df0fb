/** What decides whether a run starts, what is judged after it, and what it remembers. */
import { Field, FieldRow } from "@/components/field";
import { Fold } from "@/components/fold";
import { Checkbox, TextArea } from "@/components/inputs";
import { bind, type Editing } from "@/components/use-draft";
import { CONDITION_KEYS, CONDITIONS } from "@/format/definition";
import type { Draft } from "./draft";

const FIELDS = {
  stop_when: {
    example: "The suite has passed three runs in a row",
    help: "An agent judges it after each successful run. A yes with evidence pauses the automation.",
  },
  watch_for: {
    example: "Coverage falls below 80%",
    help: "Judged in the same way. A yes raises a notice, and runs go on.",
  },
  run_if: {
    mono: true,
    example: "./scripts/anything-new",
    help: "A script. Exit status 1 skips the run, before any model is called.",
  },
  stop_check: {
    mono: true,
    example: "./scripts/is-done",
    help: "A script, run after each success. Exit status 0 pauses the automation.",
  },
};

export function ConditionsFold(form: Editing<Draft>) {
  const set = CONDITION_KEYS.filter((key) => form.draft[key].trim()).map((key) => CONDITIONS[key]);
  const field = (key: keyof typeof FIELDS) => (
    <Field label={CONDITIONS[key]} name={key} help={FIELDS[key].help}>
      <TextArea
        rows={2}
        mono={"mono" in FIELDS[key]}
        placeholder={FIELDS[key].example}
        {...bind(form, key)}
      />
    </Field>
  );
  return (
    <Fold title="Conditions" summary={set.join(" · ") || "None"}>
      <FieldRow>
        {field("stop_when")}
        {field("watch_for")}
      </FieldRow>
      <FieldRow>
        {field("run_if")}
        {field("stop_check")}
      </FieldRow>
    </Fold>
  );
}

export function MemoryFold({ draft, change }: Editing<Draft>) {
  return (
    <Fold title="Memory" summary={draft.memory ? "On" : "Off"}>
      <Checkbox
        label="Keep a folder between runs"
        checked={draft.memory}
        onChange={(memory) => change({ memory })}
      />
      <p className="-mt-3 pl-5.5 text-faint text-xs">
        Runs find it at $ROTA_MEMORY. It is saved after each run, up to 50 MiB.
      </p>
    </Fold>
  );
}
