/** Issues an API token, and revokes one. */
import { useAction } from "@/api/queries";
import type { IssuedToken, IssueToken, TokenRole } from "@/api/types";
import { Dialog } from "@/components/dialog";
import { Field } from "@/components/field";
import { Input, Select } from "@/components/inputs";
import { bind, useDraft } from "@/components/use-draft";

export const ROLES = {
  "view-only": {
    title: "View-only",
    may: "It reads settings, automations with their variables, runs, threads and memory.",
  },
  "run-only": {
    title: "Run-only",
    may: "It reads everything, and starts and cancels runs of saved automations.",
  },
  admin: { title: "Admin", may: "It does all that you can, which includes running any command." },
};

const ROLE_OPTIONS = Object.entries(ROLES).map(([role, { title }]) => [role as TokenRole, title] as const);

type Props = { onIssued: (token: IssuedToken) => void; onClose: () => void };

export function IssueTokenDialog({ onIssued, onClose }: Props) {
  const form = useDraft<IssueToken>({ name: "", role: "view-only" });
  const action = useAction("tokens.issue", (token) => {
    onIssued(token);
    onClose();
  });
  return (
    <Dialog
      title="Issue an API token"
      detail="It is shown once. Rota keeps only its hash."
      verb="Issue"
      action={action}
      onSubmit={() => action.mutate(form.draft)}
      onClose={onClose}
    >
      <Field label="Name" name="name" help="The audit list names it beside what it changes.">
        <Input placeholder="ci" {...bind(form, "name")} />
      </Field>
      <Field label="Role" name="role" help={ROLES[form.draft.role].may}>
        <Select options={ROLE_OPTIONS} {...bind(form, "role")} />
      </Field>
    </Dialog>
  );
}

export function RevokeTokenDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const action = useAction("tokens.revoke", onClose);
  return (
    <Dialog
      danger
      title={`Revoke “${name}”?`}
      detail="Whatever uses it is refused from now on."
      verb="Revoke"
      action={action}
      onSubmit={() => action.mutate({ name })}
      onClose={onClose}
    />
  );
}
