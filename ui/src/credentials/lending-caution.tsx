/** The host's caution, wherever secrets or connections that lend a token are granted. */
import { KeyRound } from "lucide-react";
import { useCall } from "@/api/queries";
import type { Definition } from "@/api/types";

type Props = Pick<Definition, "secrets" | "connections"> & Partial<Pick<Definition, "task" | "permissions">>;

export function LendingCaution({ secrets, connections, task, permissions }: Props) {
  const savedSecrets = useCall("secrets.list", {}, secrets.length > 0).data ?? [];
  const savedConnections = useCall("connections.list", {}, connections.length > 0).data ?? [];
  const lent = [
    ...savedConnections.filter(({ name, caution }) => caution && connections.includes(name)),
    ...savedSecrets.filter(({ name }) => secrets.includes(name)),
  ];
  if (lent.length === 0) return null;
  return (
    <p
      role="note"
      className="wrap-anywhere flex gap-2 rounded-md border border-warn/25 bg-warn/7 px-3 py-2 text-muted"
    >
      <KeyRound className="mt-0.75 text-warn" />
      <span>
        <span className="font-medium text-ink">Lends {lent.map(({ name }) => name).join(", ")}.</span>{" "}
        {[...new Set(lent.map(({ caution }) => caution))].join(" ")}
        {task?.kind === "script" && " No rule applies to a script."}
        {task?.kind === "prompt" && permissions === "full" && " No rule applies under Full access."}
      </span>
    </p>
  );
}
