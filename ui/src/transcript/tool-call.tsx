/** A tool call: one folded line, and what it did. */
import { FileText, Globe, Pencil, Plug, SquareTerminal, Wrench } from "lucide-react";
import { useMemo } from "react";
import type { FileEdit, ToolCall } from "@/api/types";
import { Code, CodeBlock } from "@/components/code";
import { Badge } from "@/components/status";
import { editLines } from "@/diff/changes";
import { DiffView } from "@/diff/diff-view";
import { plainOutput, withoutFence } from "@/format/terminal";
import { FoldedRow, type FoldState } from "./folded-row";

const ICONS = {
  read: FileText,
  edit: Pencil,
  execute: SquareTerminal,
  fetch: Globe,
  mcp: Plug,
  other: Wrench,
};

const STATES = {
  pending: <Badge>Pending</Badge>,
  running: <Badge>Running</Badge>,
  done: null,
  failed: <Badge warn>Failed</Badge>,
};

export function ToolRow({ call, fold }: { call: ToolCall; fold: FoldState }) {
  return (
    <FoldedRow icon={ICONS[call.kind]} title={call.title} state={STATES[call.status]} fold={fold}>
      <ToolDetails call={call} />
    </FoldedRow>
  );
}

export function ToolDetails({ call }: { call: ToolCall }) {
  const paths = [...new Set(call.paths)].filter((path) => !call.edits.some((edit) => edit.path === path));
  if (!call.command && !call.output && paths.length + call.edits.length === 0) {
    return <p className="text-faint">The agent gave no details.</p>;
  }
  return (
    <div className="wrap-anywhere flex flex-col gap-2 text-ink">
      {call.command && <CodeBlock>{call.command}</CodeBlock>}
      {paths.map((path) => (
        <Code key={path}>{path}</Code>
      ))}
      {call.edits.map((edit, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: one call may edit a file twice
        <Edit key={index} edit={edit} />
      ))}
      {call.output && <CodeBlock>{plainOutput(withoutFence(call.output))}</CodeBlock>}
    </div>
  );
}

function Edit({ edit }: { edit: FileEdit }) {
  const lines = useMemo(() => editLines(edit), [edit]);
  return <DiffView heading={<Code>{edit.path}</Code>} lines={lines} />;
}
