/** Which agent does the work, and what it may do without asking. */
import { defaultAgent, defaultModel } from "@/agents/defaults";
import { AgentPicker, ModelPicker, withDefault } from "@/agents/pickers";
import { Readiness } from "@/agents/readiness";
import { useCheck } from "@/agents/use-check";
import { useCall } from "@/api/queries";
import type { AgentOption, Defaults, Thread } from "@/api/types";
import { Cards } from "@/components/choices";
import { Field } from "@/components/field";
import { Select } from "@/components/inputs";
import { Notice } from "@/components/notice";
import { Section } from "@/components/page";
import { bind, type Editing } from "@/components/use-draft";
import { PERMISSIONS } from "@/format/definition";
import { sentence } from "@/format/words";
import type { Draft } from "./draft";

const CARDS = [
  [
    "ask",
    PERMISSIONS.ask,
    "The run waits for you to allow or deny each request. One left unanswered is refused.",
  ],
  ["full", PERMISSIONS.full, "The agent edits files and runs commands without asking."],
] as const;

/** `thread` is the one that runs continue, whose agent they must keep. */
type Props = { form: Editing<Draft>; layers: Defaults[]; thread: Thread | undefined };

export function AgentFields({ form, layers, thread }: Props) {
  const { draft, change } = form;
  const agents = useCall("agents.list", {}).data ?? [];
  const fixed = agents.find(({ id }) => id === thread?.agent);
  const fallback = fixed ?? defaultAgent(layers, agents);
  const onlyJudges = draft.kind === "script";
  const agent = draft.agent ? agents.find(({ id }) => id === draft.agent) : fallback;
  const { check } = useCheck(agent);
  const model = (draft.mode === "heartbeat" ? thread?.model : null) ?? defaultModel(layers, agent?.id);
  const offered = check?.options ?? [];
  // A saved option stays in view when the agent does not offer it, so that it can be cleared.
  const others = Object.keys(draft.options)
    .filter((id) => !offered.some((option) => option.id === id))
    .map((id): AgentOption => ({ id, name: id, default: "", choices: [] }));
  return (
    <Section title={onlyJudges ? "Agent that judges the conditions" : "Agent and permissions"}>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(11rem,1fr))] gap-3">
        <AgentPicker
          unset={fixed?.label ?? (fallback ? `Default (${fallback.label})` : "Default")}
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
      </div>
      {agent && <Readiness key={agent.id} agent={agent} />}
      {!onlyJudges && <Cards label="Permissions" options={CARDS} {...bind(form, "permissions")} />}
      {!onlyJudges && draft.permissions === "full" && (
        <Notice level="warning" title="The agent can do anything that you can, while nobody watches">
          It can run any command, change files outside the project and use the network. A worktree does not
          confine it.
        </Notice>
      )}
    </Section>
  );
}
