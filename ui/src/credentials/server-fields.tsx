/** Edits a connection's MCP servers. */
import { Plus, X } from "lucide-react";
import { Button } from "@/components/button";
import { Segments } from "@/components/choices";
import { Field, FieldError, useFieldFailure } from "@/components/field";
import { Input } from "@/components/inputs";
import { bind, type Editing } from "@/components/use-draft";
import { VariablesField } from "@/components/variables-field";
import type { ServerDraft } from "./connection-draft";

const KINDS = [
  ["stdio", "Program"],
  ["http", "HTTP"],
] as const;

type Props = { connection: string; value: ServerDraft[]; onChange: (servers: ServerDraft[]) => void };

export function ServerFields({ connection, value: servers, onChange }: Props) {
  const failure = useFieldFailure("servers");
  const blank: ServerDraft = {
    kind: "stdio",
    name: servers.length === 0 ? connection : "",
    address: "",
    pairs: [],
  };
  return (
    <div className="flex flex-col items-start gap-3">
      {servers.map((draft, index) => (
        <Server
          // biome-ignore lint/suspicious/noArrayIndexKey: a server has no identity but its place
          key={index}
          label={`MCP server ${index + 1}`}
          form={{ draft, change: (part) => onChange(servers.with(index, { ...draft, ...part })) }}
          onRemove={() => onChange(servers.toSpliced(index, 1))}
        />
      ))}
      {failure && <FieldError failure={failure} />}
      <Button icon={Plus} onClick={() => onChange([...servers, blank])}>
        Add MCP server
      </Button>
    </div>
  );
}

function Server({
  label,
  form,
  onRemove,
}: {
  label: string;
  form: Editing<ServerDraft>;
  onRemove: () => void;
}) {
  const isHttp = form.draft.kind === "http";
  return (
    <fieldset aria-label={label} className="flex w-full min-w-0 flex-col gap-3 rounded-lg border p-3">
      <div className="flex items-center justify-between">
        <Segments label="Kind of server" options={KINDS} {...bind(form, "kind")} />
        <Button look="quiet" icon={X} aria-label={`Remove ${label}`} onClick={onRemove} />
      </div>
      <Field label="Server name">
        <Input {...bind(form, "name")} />
      </Field>
      <Field label={isHttp ? "URL" : "Command"}>
        <Input
          mono
          placeholder={isHttp ? "https://mcp.example.com/mcp" : "npx tracker-mcp"}
          {...bind(form, "address")}
        />
      </Field>
      <VariablesField
        noun={isHttp ? "header" : "variable"}
        pairs={form.draft.pairs}
        onChange={(pairs) => form.change({ pairs })}
      />
      <p className="text-faint text-xs">
        In a value, $&#123;NAME&#125; stands for that secret, which goes only to this server.
      </p>
    </fieldset>
  );
}
