/** The row under a message: its agent, model, options and permissions. */
import { agentOptions, withDefault } from "@/agents/pickers";
import { useCheck } from "@/agents/use-check";
import { Select } from "@/components/inputs";
import { LEVELS, PERMISSIONS } from "@/format/definition";
import { sentence } from "@/format/words";
import type { Choosing } from "./use-choices";

const PERMISSION_OPTIONS = LEVELS.map((level) => [level, PERMISSIONS[level]] as const);

export function ChoiceControls({ choices, agent, agents, agentIsFixed, inheritedModel, pick }: Choosing) {
  const { check } = useCheck(agent);
  const models = check?.models ?? [];

  function pickOption(id: string, value: string) {
    const { [id]: _, ...others } = choices.model_options;
    pick({ model_options: value ? { ...others, [id]: value } : others });
  }
  return (
    <>
      <Select
        bare
        aria-label="Agent"
        disabled={agentIsFixed}
        options={agentOptions(agents)}
        value={choices.agent ?? ""}
        onChange={(id) => pick({ agent: id, model: null, model_options: {} })}
      />
      {(models.length > 0 || choices.model) && (
        <Select
          bare
          aria-label="Model"
          options={withDefault(models, inheritedModel ?? check?.default_model)}
          value={choices.model ?? ""}
          onChange={(model) => pick({ model: model || null })}
        />
      )}
      {check?.options.map(({ id, name, choices: offered }) => (
        <Select
          bare
          key={id}
          aria-label={sentence(name)}
          options={[
            ["", `Default ${name.toLowerCase()}`],
            ...offered.map((choice) => [choice.id, choice.name] as const),
          ]}
          value={choices.model_options[id] ?? ""}
          onChange={(value) => pickOption(id, value)}
        />
      ))}
      <Select
        bare
        aria-label="Permissions"
        options={PERMISSION_OPTIONS}
        value={choices.permissions}
        onChange={(permissions) => pick({ permissions })}
      />
    </>
  );
}
