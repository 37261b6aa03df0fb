/** An automation's conditions, each with its latest verdict. */
import type { Automation } from "@/api/types";
import { TextLink } from "@/components/text-link";
import { CONDITION_KEYS } from "@/format/definition";
import { VerdictView } from "@/verdict/verdict-view";

export function Conditions({ automation: { definition, verdicts } }: { automation: Automation }) {
  return CONDITION_KEYS.map((kind) => {
    const condition = definition[kind];
    if (condition === null) return null;
    // A verdict on earlier wording says nothing of this one.
    const verdict = verdicts.find((each) => each.kind === kind && each.condition === condition);
    const unjudged =
      kind === "run_if" ? "Exit status 1 skips a run." : "It is judged after each successful run.";
    return (
      <VerdictView key={kind} kind={kind} condition={condition} verdict={verdict}>
        {verdict ? <TextLink to={`/runs/${verdict.run_id}`}>Open the run</TextLink> : unjudged}
      </VerdictView>
    );
  });
}
