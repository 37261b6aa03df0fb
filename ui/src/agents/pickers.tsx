/** Picks an agent, and one of its models. An empty value leaves the choice to the defaults. */
import { useCall } from "@/api/queries";
import type { AgentCheck, Choice } from "@/api/types";
import { Field } from "@/components/field";
import { Input, type Option, Select } from "@/components/inputs";

type Bound = { value: string; onChange: (value: string) => void };

export function AgentPicker({ unset, ...bound }: Bound & { unset: string }) {
  const agents = useCall("agents.list", {}).data ?? [];
  const options = agents.map(
    ({ id, label, program }) => [id, program ? label : `${label} (not installed)`] as const,
  );
  return (
    <Field label="Agent" name="agent">
      <Select options={[["", unset], ...options]} {...bound} />
    </Field>
  );
}

/** The choices, after an empty one that names the default. */
export function withDefault(choices: Choice[], fallback: string | null | undefined): Option<string>[] {
  const name = choices.find(({ id }) => id === fallback)?.name ?? fallback;
  const unset = name && !/^default\b/i.test(name) ? `Default (${name})` : "Default";
  return [["", unset], ...choices.map(({ id, name }) => [id, name] as const)];
}

type ModelProps = Bound & { check: AgentCheck | null; inherited?: string | null };

export function ModelPicker({ check, inherited, ...bound }: ModelProps) {
  return (
    <Field label="Model" name="model">
      {check?.models.length ? (
        <Select options={withDefault(check.models, inherited ?? check.default_model)} {...bound} />
      ) : (
        <Input placeholder={inherited ?? "The agent's default"} {...bound} />
      )}
    </Field>
  );
}
