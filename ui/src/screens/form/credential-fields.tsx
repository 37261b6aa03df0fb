/** The connections and secrets that runs are lent, and those that the task seems to need. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import { useCall } from "@/api/queries";
import { call } from "@/api/transport";
import type { Task } from "@/api/types";
import { Button } from "@/components/button";
import { FieldRow } from "@/components/field";
import { NamePicker } from "@/components/name-picker";
import { bind, type Editing } from "@/components/use-draft";
import { useSettled } from "@/components/use-settled";
import { LendingCaution } from "@/credentials/lending-caution";
import type { Draft } from "./draft";

function useSuggestions(project: string, task: Task | undefined) {
  const { data } = useQuery({
    queryKey: ["connections.suggest", { project, task }],
    queryFn: () => (project && task?.text.trim() ? call("connections.suggest", { project, task }) : []),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return data ?? [];
}

/** `saved` is the task before this edit. */
export function CredentialFields({ form, saved }: { form: Editing<Draft>; saved: Task | undefined }) {
  const { project, kind, text, secrets, connections, permissions } = form.draft;
  const knownConnections = useCall("connections.list", {}).data ?? [];
  const knownSecrets = useCall("secrets.list", {}).data ?? [];
  const suggested = useSuggestions(project, { kind, text: useSettled(text) });
  const before = useSuggestions(project, saved);
  // Saving picks these, whatever the boxes say.
  const mentioned = suggested
    .filter(({ name, mentioned }) => mentioned && !before.some((old) => old.mentioned && old.name === name))
    .map(({ name }) => name);
  const picked = [...connections, ...mentioned];
  return (
    <>
      <FieldRow>
        <NamePicker
          label="Connections"
          name="connections"
          offered={knownConnections.map(({ name }) => name)}
          fixed={mentioned}
          {...bind(form, "connections")}
        />
        <NamePicker
          label="Secrets"
          name="secrets"
          offered={knownSecrets.map(({ name }) => name)}
          {...bind(form, "secrets")}
        />
      </FieldRow>
      {suggested
        .filter(({ name }) => !picked.includes(name))
        .map(({ name, why }) => (
          <div key={name} className="flex items-center gap-2 rounded-md border bg-sunken py-1.5 pr-1.5 pl-3">
            <Plug className="text-link" />
            <p className="flex-1 text-muted">{why}</p>
            <Button onClick={() => form.change({ connections: [...connections, name] })}>Use {name}</Button>
          </div>
        ))}
      <LendingCaution
        secrets={secrets}
        connections={picked}
        task={{ kind, text }}
        permissions={permissions}
      />
    </>
  );
}
