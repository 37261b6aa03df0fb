/** The defaults that a project, or Settings, gives to automations. */
import { AgentPicker, ModelPicker } from "@/agents/pickers";
import { useCheck } from "@/agents/use-check";
import { useCall } from "@/api/queries";
import type { Defaults } from "@/api/types";
import { FieldRow } from "@/components/field";
import { CopyField, SetupField } from "@/components/preparation-fields";
import { bind, type Editing } from "@/components/use-draft";
import { lines, optional } from "@/format/typed";
import { RunCapFields } from "@/spending/cap-fields";
import { draftRunCaps, toRunCaps } from "@/spending/caps";

export type DefaultsDraft = Record<keyof Defaults, string>;

export function draftDefaults({ agent, model, setup, copy, ...caps }: Defaults): DefaultsDraft {
  return {
    agent: agent ?? "",
    model: model ?? "",
    setup: setup ?? "",
    copy: copy?.join("\n") ?? "",
    ...draftRunCaps(caps),
  };
}

export function toDefaults({ agent, model, setup, copy, ...caps }: DefaultsDraft): Defaults {
  return {
    agent: optional(agent),
    model: optional(model),
    setup: optional(setup),
    copy: copy.trim() ? lines(copy) : null,
    ...toRunCaps(caps),
  };
}

type Props = { form: Editing<DefaultsDraft>; unset: string; inherited?: Defaults };

export function DefaultsFields({ form, unset, inherited }: Props) {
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
      <RunCapFields form={form} layers={inherited ? [inherited] : []} />
    </>
  );
}
