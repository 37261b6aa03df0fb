/** The agent that judges conditions and drafts automations. */
import { AgentPicker, ModelPicker } from "@/agents/pickers";
import { useCheck } from "@/agents/use-check";
import { useCall } from "@/api/queries";
import { FieldRow } from "@/components/field";
import { bind, type Editing } from "@/components/use-draft";

export function JudgeFields(form: Editing<{ judge_agent: string; judge_model: string }>) {
  const agent = form.draft.judge_agent;
  const { check } = useCheck(useCall("agents.list", {}).data?.find(({ id }) => id === agent));
  return (
    <FieldRow>
      <AgentPicker
        label="Judge agent"
        name="judge_agent"
        unset="The automation's or the thread's own"
        value={agent}
        onChange={(id) => form.change({ judge_agent: id, judge_model: "" })}
      />
      {agent ? (
        <ModelPicker label="Judge model" name="judge_model" check={check} {...bind(form, "judge_model")} />
      ) : (
        <div className="flex-1" />
      )}
    </FieldRow>
  );
}
