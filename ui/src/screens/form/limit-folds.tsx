/** What decides whether the work was done, and how much it may use. */
import type { Defaults } from "@/api/types";
import { Field } from "@/components/field";
import { Fold } from "@/components/fold";
import { TextArea } from "@/components/inputs";
import { bind, type Editing } from "@/components/use-draft";
import { lines } from "@/format/typed";
import { BudgetFields, RunCapFields } from "@/spending/cap-fields";
import { firstCaps, MEASURES, PERIODS, runCapsInWords } from "@/spending/caps";
import type { Draft } from "./draft";

const VERIFY = {
  prompt: {
    unset: "None: the agent's own word",
    help: "It runs after the agent, and exit status 0 makes the run a success. After a failure the agent gets the output and one more try.",
  },
  script: { unset: "None", help: "It runs after the script, and any exit status but 0 fails the run." },
};

export function VerifyFold(form: Editing<Draft>) {
  const { unset, help } = VERIFY[form.draft.kind];
  return (
    <Fold title="Verify" summary={lines(form.draft.verify)[0] ?? unset}>
      <Field label="Verify script" name="verify" help={help}>
        <TextArea mono rows={2} placeholder="npm test" {...bind(form, "verify")} />
      </Field>
    </Fold>
  );
}

export function BudgetFold({ form, layers }: { form: Editing<Draft>; layers: Defaults[] }) {
  const { draft } = form;
  const hasRunCaps = draft.kind === "prompt";
  const capsARun = [draft.max_turns, draft.max_tokens, draft.max_cost_usd, runCapsInWords(firstCaps(layers))];
  const capped = [
    ...(hasRunCaps && capsARun.some((cap) => cap.trim()) ? ["a run"] : []),
    ...PERIODS.filter(([period]) => MEASURES.some(([measure]) => draft[`${period}_${measure}`].trim())).map(
      ([, words]) => words,
    ),
  ];
  return (
    <Fold title="Budget" summary={capped.length > 0 ? `Caps for ${capped.join(", ")}` : "No caps"}>
      {hasRunCaps && <RunCapFields form={form} layers={layers} />}
      <BudgetFields form={form} />
    </Fold>
  );
}
