/** The defaults that a project, or Settings, gives to automations. */
import { AgentPicker, ModelPicker } from "@/agents/pickers";
import { useCheck } from "@/agents/use-check";
import { useCall } from "@/api/queries";
import type { Defaults } from "@/api/types";
import { FieldRow } from "@/components/field";
import { CopyField, SetupField } from "@/components/preparation-fields";
import { bind, type Editing } from "@/components/use-draft";
import { lines, optional } from "@/format/typed";

export type DefaultsDraft = Record<keyof Defaults, string>;

export function draftDefaults({ agent, model, setup, copy }: Defaults): DefaultsDraft {
  return { agent: agent ?? "", model: model ?? "", setup: setup ?? "", copy: copy?.join("\n") ?? "" };
}

export function toDefaults({ agent, model, setup, copy }: DefaultsDraft): Defaults {
  return {
    agent: optional(agent),
    model: optional(model),
    setup: optional(setup),
    copy: copy.trim() ? lines(copy) : null,
  };
}

export function DefaultsFields({ form, unset }: { form: Editing<DefaultsDraft>; unset: string }) {
  const { agent } = form.draft;
  const { check } = useCheck(useCall("agents.list", {}).data?.find(({ id }) => id === agent));
  return (
    <>
      <FieldRow>
        <AgentPicker unset={unset} value={agent} onChange={(id) => form.change({ agent: id, model: "" })} />
        {agent ? <ModelPicker check={check} {...bind(form, "model")} /> : <div className="flex-1" />}
      </FieldRow>
      <FieldRow>
        <CopyField {...bind(form, "copy")} />
        <SetupField {...bind(form, "setup")} />
      </FieldRow>
    </>
  );
}
