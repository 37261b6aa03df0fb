/** Which agent does the work, and which stands in for it. */
import { defaultAgent, defaultModel } from "@/agents/defaults";
import { AgentPicker, ModelPicker, withDefault } from "@/agents/pickers";
import { Readiness } from "@/agents/readiness";
import { useCheck } from "@/agents/use-check";
import { useCall } from "@/api/queries";
import type { AgentOption, Defaults, Thread } from "@/api/types";

import { Field } from "@/components/field";
import { Select } from "@/components/inputs";

import { Section } from "@/components/page";
import { bind, type Editing } from "@/components/use-draft";

import { sentence } from "@/format/words";
import { canFallBack, type Draft } from "./draft";

/** `thread` is the one that runs continue, whose agent they must keep. */
type Props = { form: Editing<Draft>; layers: Defaults[]; thread: Thread | undefined };

export function AgentFields({ form, layers, thread }: Props) {
  const { draft, change } = form;
  const agents = useCall("agents.list", {}).data ?? [];
  const fixed = agents.find(({ id }) => id === thread?.agent);
  const unnamed = fixed ?? defaultAgent(layers, agents);
  const onlyJudges = draft.kind === "script";
  const agent = draft.agent ? agents.find(({ id }) => id === draft.agent) : unnamed;
  const { check } = useCheck(agent);
  const model = (draft.mode === "heartbeat" ? thread?.model : null) ?? defaultModel(layers, agent?.id);
  const offered = check?.options ?? [];
  // A saved option stays in view when the agent does not offer it, so that it can be cleared.
  const others = Object.keys(draft.options)
    .filter((id) => !offered.some((option) => option.id === id))
    .map((id): AgentOption => ({ id, name: id, default: "", choices: [] }));
  return (
    <Section title={onlyJudges ? "Agent that judges the conditions" : "Agent"}>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(10rem,1fr))] gap-3">
        <AgentPicker
          unset={fixed?.label ?? (unnamed ? `Default (${unnamed.label})` : "Default")}
          disabled={fixed !== undefined && fixed === agent}
          help={fixed && "A thread keeps its agent."}
          value={draft.agent}
          onChange={(id) => change({ agent: id, model: "", options: {} })}
        />
        <ModelPicker check={check} inherited={model} {...bind(form, "model")} />
        {[...offered, ...others].map((option) => (
          <Field key={option.id} label={sentence(option.name)}>
            <Select
              value={draft.options[option.id] ?? ""}
              options={withDefault(option.choices, option.default)}
              onChange={(value) => change({ options: { ...draft.options, [option.id]: value } })}
            />
          </Field>
        ))}
        {canFallBack(draft) && (
          <AgentPicker
            label="Fallback agent"
            name="fallback"
            unset="None"
            help="If the first cannot start."
            {...bind(form, "fallback")}
          />
        )}
      </div>
      {agent && <Readiness key={agent.id} agent={agent} />}
    </Section>
  );
}
