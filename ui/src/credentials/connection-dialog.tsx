/** Makes a connection, or changes one. */
import { Failure } from "@/api/failure";
import { useCall, useSubmit } from "@/api/queries";
import type { ConnectionSpec } from "@/api/types";
import { Dialog } from "@/components/dialog";
import { Field, FieldRow } from "@/components/field";
import { Checkbox, Input, Select, TextArea } from "@/components/inputs";
import { NamePicker } from "@/components/name-picker";
import { bind, useDraft } from "@/components/use-draft";
import { BLANK_CONNECTION, draftConnection, toConnection } from "./connection-draft";
import { LendingCaution } from "./lending-caution";
import { ServerFields } from "./server-fields";

const LOGINS = [
  ["none", "None"],
  ["github", "Your gh login"],
  ["aws", "An AWS profile"],
] as const;

export function ConnectionDialog({ saved, onClose }: { saved?: ConnectionSpec; onClose: () => void }) {
  const others = useCall("connections.list", {}).data ?? [];
  const secrets = useCall("secrets.list", {}).data ?? [];
  const form = useDraft(draftConnection(saved ?? BLANK_CONNECTION));
  const { draft, change } = form;

  function read() {
    const connection = toConnection(draft);
    if (!saved && others.some(({ name }) => name === connection.name))
      throw Failure.invalid(
        "name",
        `There is a connection named ${connection.name} already. Edit it, or choose another name.`,
      );
    return { connection };
  }
  const action = useSubmit("connections.save", read, onClose);
  return (
    <Dialog
      title={saved ? `Edit ${saved.name}` : "Add a connection"}
      detail="One name for a login, secrets, paths and MCP servers."
      verb="Save"
      action={action}
      onSubmit={action.mutate}
      onClose={onClose}
    >
      {!saved && (
        <Field label="Name" name="name" help="A prompt picks it with # and this name.">
          <Input placeholder="sentry" {...bind(form, "name")} />
        </Field>
      )}
      <FieldRow>
        <Field label="Login" name="login">
          <Select options={LOGINS} {...bind(form, "login")} />
        </Field>
        {draft.login === "aws" && (
          <Field label="Profile">
            <Input placeholder="The default profile" {...bind(form, "profile")} />
          </Field>
        )}
      </FieldRow>
      <NamePicker
        label="Secrets that a run gets as variables"
        name="secrets"
        offered={secrets.map(({ name }) => name)}
        {...bind(form, "secrets")}
      />
      <Field
        label="Readable paths"
        name="paths"
        help="What the sandbox would otherwise hide. One on each line."
      >
        <TextArea mono rows={2} placeholder="~/.config/reports" {...bind(form, "paths")} />
      </Field>
      <ServerFields connection={draft.name} {...bind(form, "servers")} />
      <Checkbox
        label="Also give it to runs that outside text started"
        checked={draft.outside_text}
        onChange={(outside_text) => change({ outside_text })}
      />
      <LendingCaution secrets={draft.secrets} connections={[]} />
    </Dialog>
  );
}
