/** The connections that automations can pick, each with a check of what a run would get. */
import { Pencil, Plus, RefreshCw, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import { useAction, useCall } from "@/api/queries";
import type { ConnectionCheck, ConnectionInfo, Login } from "@/api/types";
import { Button } from "@/components/button";
import { Dialog } from "@/components/dialog";
import { Fact, Facts } from "@/components/facts";
import { Item, ItemList } from "@/components/item-list";
import { FailureNotice, Notice } from "@/components/notice";
import { Section } from "@/components/page";
import { Badge } from "@/components/status";
import { sentence } from "@/format/words";
import { ConnectionDialog } from "./connection-dialog";

export function ConnectionsSection() {
  const connections = useCall("connections.list", {});
  const [adding, setAdding] = useState(false);
  const cautions = new Set(connections.data?.flatMap(({ caution }) => caution ?? []));
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      Add connection
    </Button>
  );
  return (
    <Section
      title="Connections"
      detail="Picked in an automation's form, or with # in its prompt."
      action={add}
    >
      {[...cautions].map((caution) => (
        <Notice key={caution} level="info" title={caution}>
          Lend tokens that can do no more than the task needs.
        </Notice>
      ))}
      <ItemList query={connections} empty="No connections yet.">
        {(connection) => <ConnectionRow key={connection.name} connection={connection} />}
      </ItemList>
      {adding && <ConnectionDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

function loginInWords(login: Login): string {
  if (login.kind === "github") return "Your gh login";
  return login.profile ? `The AWS profile ${login.profile}` : "The default AWS profile";
}

/** A built-in connection comes as the login of its name, and nothing else. */
function isAsShipped({
  built_in,
  name,
  login,
  secrets,
  paths,
  servers,
  outside_text,
}: ConnectionInfo): boolean {
  const hasExtras = outside_text || secrets.length + paths.length + servers.length > 0;
  return built_in && !hasExtras && login?.kind === name && !(login.kind === "aws" && login.profile);
}

function ConnectionRow({ connection }: { connection: ConnectionInfo }) {
  const { name, built_in, login, secrets, paths, servers, used_by, outside_text } = connection;
  const check = useAction("connections.check");
  const [dialog, setDialog] = useState<"edit" | "remove" | null>(null);
  function close() {
    setDialog(null);
    // What was checked may have changed.
    check.reset();
  }
  const badges = (
    <>
      {built_in && <Badge>Built in</Badge>}
      {outside_text && <Badge warn>For outside text too</Badge>}
    </>
  );
  const buttons = (
    <>
      {!isAsShipped(connection) && (
        <Button
          look="quiet"
          icon={built_in ? Undo2 : Trash2}
          aria-label={`${built_in ? "Reset" : "Remove"} ${name}`}
          onClick={() => setDialog("remove")}
        />
      )}
      <Button look="quiet" icon={Pencil} aria-label={`Edit ${name}`} onClick={() => setDialog("edit")} />
      <Button icon={RefreshCw} busy={check.isPending} onClick={() => check.mutate({ name })}>
        Check
      </Button>
    </>
  );
  return (
    <Item name={name} badges={badges} buttons={buttons}>
      <div className="text-muted text-xs">
        <Facts>
          <Fact name="Login">{login && loginInWords(login)}</Fact>
          <Fact name="Secrets">{secrets.join(", ")}</Fact>
          <Fact name="Paths">{paths.join(", ")}</Fact>
          <Fact name="MCP servers">{servers.map((server) => server.name).join(", ")}</Fact>
          <Fact name="Used by">{sentence(used_by.join(", "))}</Fact>
        </Facts>
      </div>
      {check.data && <Checked {...check.data} />}
      <FailureNotice failure={check.error} />
      {dialog === "edit" && <ConnectionDialog saved={connection} onClose={close} />}
      {dialog === "remove" && <RemoveDialog connection={connection} onClose={close} />}
    </Item>
  );
}

function Checked({ problem, variables, paths, servers }: ConnectionCheck) {
  if (problem) {
    return (
      <Notice level="warning" title={problem.message}>
        {problem.hint}
      </Notice>
    );
  }
  const parts = [
    variables.length > 0 && `Variables: ${variables.join(", ")}`,
    paths.length > 0 && `Paths: ${paths.join(", ")}`,
    servers.length > 0 && `MCP servers, which this check does not start: ${servers.join(", ")}`,
  ];
  return (
    <Notice level="info" title="A run could have it now">
      {parts.filter(Boolean).join("\n")}
    </Notice>
  );
}

function RemoveDialog({
  connection: { name, built_in },
  onClose,
}: {
  connection: ConnectionInfo;
  onClose: () => void;
}) {
  const action = useAction("connections.remove", onClose);
  const verb = built_in ? "Reset" : "Remove";
  return (
    <Dialog
      danger
      title={`${verb} ${name}?`}
      detail={built_in ? "Any changes that you made to it are undone." : "The secrets that it names stay."}
      verb={verb}
      action={action}
      onSubmit={() => action.mutate({ name })}
      onClose={onClose}
    />
  );
}
