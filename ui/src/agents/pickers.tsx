/** Picks an agent, and one of its models. An empty value leaves the choice to the defaults. */
import { useCall } from "@/api/queries";
import type { AgentCheck, AgentInfo, Choice } from "@/api/types";
import { Field } from "@/components/field";
import { Input, type Option, Select } from "@/components/inputs";

type Bound = { value: string; onChange: (value: string) => void };

type Named = { label?: string; name?: string };

export function agentOptions(agents: AgentInfo[]): Option<string>[] {
  return agents.map(({ id, label, program }) => [id, program ? label : `${label} (not installed)`]);
}

type AgentProps = Bound & Named & { unset: string; disabled?: boolean; help?: string };

export function AgentPicker({ label = "Agent", name = "agent", unset, help, ...control }: AgentProps) {
  const agents = useCall("agents.list", {}).data ?? [];
  return (
    <Field label={label} name={name} help={help}>
      <Select options={[["", unset], ...agentOptions(agents)]} {...control} />
    </Field>
  );
}

/** The choices, after an empty one that names the default. */
export function withDefault(choices: Choice[], fallback: string | null | undefined): Option<string>[] {
  const name = choices.find(({ id }) => id === fallback)?.name ?? fallback;
  const unset = name && !/^default\b/i.test(name) ? `Default (${name})` : "Default";
  return [["", unset], ...choices.map(({ id, name }) => [id, name] as const)];
}

type ModelProps = Bound & Named & { check: AgentCheck | null; inherited?: string | null };

export function ModelPicker({ label = "Model", name = "model", check, inherited, ...bound }: ModelProps) {
  return (
    <Field label={label} name={name}>
      {check?.models.length ? (
        <Select options={withDefault(check.models, inherited ?? check.default_model)} {...bound} />
      ) : (
        <Input placeholder={inherited ?? "The agent's default"} {...bound} />
      )}
    </Field>
  );
}
