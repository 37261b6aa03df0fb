/** The secrets that automations can be lent. Their values are never shown. */
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction, useCall } from "@/api/queries";
import type { SecretInfo, SecretSource } from "@/api/types";
import { Button } from "@/components/button";
import { Dialog } from "@/components/dialog";
import { Item, ItemList } from "@/components/item-list";
import { Notice } from "@/components/notice";
import { Section } from "@/components/page";
import { Badge } from "@/components/status";
import { SecretDialog } from "./secret-dialog";

export function SecretsSection() {
  const secrets = useCall("secrets.list", {});
  const [adding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      Add secret
    </Button>
  );
  return (
    <Section
      title="Secrets"
      detail="Given only to automations that name them, and masked in their output."
      action={add}
    >
      <ItemList query={secrets} empty="No secrets yet.">
        {(secret) => <SecretRow key={secret.name} secret={secret} />}
      </ItemList>
      {adding && <SecretDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

function sourceInWords(source: SecretSource): string {
  if (source.kind === "keyring") return "In the keyring.";
  return source.kind === "file" ? `Read from ${source.path}.` : `Read from the variable ${source.name}.`;
}

function SecretRow({ secret }: { secret: SecretInfo }) {
  const { name, source, outside_text, used_by, problem } = secret;
  const [dialog, setDialog] = useState<"edit" | "remove" | null>(null);
  const close = () => setDialog(null);
  const buttons = (
    <>
      <Button look="quiet" icon={Trash2} aria-label={`Remove ${name}`} onClick={() => setDialog("remove")} />
      <Button look="quiet" icon={Pencil} aria-label={`Edit ${name}`} onClick={() => setDialog("edit")} />
    </>
  );
  return (
    <Item name={name} badges={outside_text && <Badge warn>For outside text too</Badge>} buttons={buttons}>
      <p className="wrap-anywhere text-muted text-xs">
        {sourceInWords(source)} {used_by.length > 0 && `Used by ${used_by.join(", ")}.`}
      </p>
      {problem && <Notice level="warning" title={problem} />}
      {dialog === "edit" && <SecretDialog saved={secret} onClose={close} />}
      {dialog === "remove" && <RemoveDialog secret={secret} onClose={close} />}
    </Item>
  );
}

function RemoveDialog({ secret: { name, source }, onClose }: { secret: SecretInfo; onClose: () => void }) {
  const action = useAction("secrets.remove", onClose);
  return (
    <Dialog
      danger
      title={`Remove ${name}?`}
      detail={
        source.kind === "keyring"
          ? "Its value is deleted from the keyring."
          : `Its ${source.kind} stays as it is.`
      }
      verb="Remove"
      action={action}
      onSubmit={() => action.mutate({ name })}
      onClose={onClose}
    />
  );
}
