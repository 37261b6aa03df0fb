// OpenAI's Responses API, with Codex's tools.
import { randomUUID } from "node:crypto";
import {
  type Content,
  type Entry,
  type Exchange,
  eventStream,
  INPUT_TOKENS,
  OUTPUT_TOKENS,
  texts,
} from "./dialect.ts";
import type { ToolStep } from "./script.ts";

type Item = { type?: string; role?: string; content?: Content; output?: Content };
type Body = { model: string; text?: { format?: unknown }; input: Item[] };

function entries({ type, role, content, output }: Item): Entry[] {
  if (type?.endsWith("_call_output")) return [{ role: "tool", text: texts(output).join("\n") }];
  if (role !== "user" && role !== "assistant") return [];
  return texts(content).map((text) => ({ role, text }));
}

function tool(step: ToolStep): object {
  if ("write" in step) {
    const lines = step.content.replace(/\n$/, "").replace(/^/gm, "+");
    const input = `*** Begin Patch\n*** Add File: ${step.write}\n${lines}\n*** End Patch\n`;
    return { type: "custom_tool_call", name: "apply_patch", input };
  }
  const type = "function_call";
  if ("run" in step) {
    const escalation = step.escalate && {
      sandbox_permissions: "require_escalated",
      justification: "The task needs it.",
    };
    return {
      type,
      name: "exec_command",
      arguments: JSON.stringify({ cmd: step.run, yield_time_ms: 30_000, ...escalation }),
    };
  }
  return {
    type,
    namespace: `mcp__${step.mcp}`,
    name: step.tool,
    arguments: JSON.stringify(step.arguments),
  };
}

function stream(item: object, progress: Record<string, unknown>[] = []): string {
  const id = `resp_${randomUUID()}`;
  const usage = {
    input_tokens: INPUT_TOKENS,
    output_tokens: OUTPUT_TOKENS,
    total_tokens: INPUT_TOKENS + OUTPUT_TOKENS,
  };
  return eventStream([
    { type: "response.created", response: { id } },
    ...progress,
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ]);
}

export function responses(json: unknown): Exchange {
  const body = json as Body;
  return {
    model: body.model,
    side: body.text?.format !== undefined,
    history: body.input.flatMap(entries),
    say(text) {
      const item = { type: "message", role: "assistant", id: `msg_${randomUUID()}`, content: [] };
      return stream({ ...item, content: [{ type: "output_text", text }] }, [
        { type: "response.output_item.added", item },
        { type: "response.output_text.delta", delta: text },
      ]);
    },
    call: (step, id) => stream({ ...tool(step), call_id: id }),
  };
}
