/** Registers any ACP program as an agent, and takes it off the list again. */
import { useAction, useSubmit } from "@/api/queries";
import type { AgentInfo } from "@/api/types";
import { Dialog } from "@/components/dialog";
import { Field } from "@/components/field";
import { Input, TextArea } from "@/components/inputs";
import { bind, useDraft } from "@/components/use-draft";
import { VariablesField } from "@/components/variables-field";
import { commandWords, lines, type Pair, variables } from "@/format/typed";

export function AddAgentDialog({ onClose }: { onClose: () => void }) {
  const form = useDraft({ name: "", command: "", state: "", env: [] as Pair[] });
  const { name, command, state, env } = form.draft;
  const action = useSubmit(
    "agents.add",
    () => ({
      name: name.trim(),
      command: commandWords(command, "command"),
      env: variables(env, "env"),
      state: lines(state),
    }),
    onClose,
  );
  return (
    <Dialog
      title="Add a custom agent"
      detail="Any program that speaks the Agent Client Protocol on its standard input and output."
      verb="Add"
      action={action}
      onSubmit={action.mutate}
      onClose={onClose}
    >
      <Field label="Name" name="name" help="It replaces a custom agent of the same name.">
        <Input placeholder="goose" {...bind(form, "name")} />
      </Field>
      <Field label="Command" name="command" help="Put quotes around a word that holds spaces.">
        <Input mono placeholder="goose acp" {...bind(form, "command")} />
      </Field>
      <Field
        label="State folders"
        name="state"
        help="Where it keeps its login and history. The sandbox lets it write there. One on each line."
      >
        <TextArea mono rows={2} placeholder="~/.config/goose" {...bind(form, "state")} />
      </Field>
      <VariablesField pairs={env} onChange={(pairs) => form.change({ env: pairs })} />
    </Dialog>
  );
}

export function RemoveAgentDialog({ agent, onClose }: { agent: AgentInfo; onClose: () => void }) {
  const action = useAction("agents.remove", onClose);
  return (
    <Dialog
      danger
      title={`Remove “${agent.label}”?`}
      detail="Rota forgets its command. The program itself stays on this computer."
      verb="Remove"
      action={action}
      onSubmit={() => action.mutate({ agent: agent.id })}
      onClose={onClose}
    />
  );
}
