// Anthropic's Messages API, with Claude's tools.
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

type Block = { type: string; text?: string; content?: Content };
type Message = { role: string; content: string | Block[] };
type Body = { model: string; tools?: unknown[]; messages: Message[] };

function entries({ role, content }: Message): Entry[] {
  if (role !== "user" && role !== "assistant") return [];
  if (typeof content === "string") return [{ role, text: content }];
  return content.map((block) =>
    block.type === "tool_result"
      ? { role: "tool", text: texts(block.content).join("\n") }
      : { role, text: block.text ?? "" },
  );
}

function tool(step: ToolStep): [string, object] {
  if ("write" in step) return ["Write", { file_path: step.write, content: step.content }];
  if ("run" in step) return ["Bash", { command: step.run, description: "Run a command" }];
  return [`mcp__${step.mcp}__${step.tool}`, step.arguments];
}

export function messages(json: unknown): Exchange {
  const body = json as Body;
  const stream = (content_block: object, delta: object, stop_reason: string) =>
    eventStream([
      {
        type: "message_start",
        message: {
          id: `msg_${randomUUID()}`,
          type: "message",
          role: "assistant",
          model: body.model,
          content: [],
          usage: { input_tokens: INPUT_TOKENS, output_tokens: 0 },
        },
      },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: OUTPUT_TOKENS } },
      { type: "message_stop" },
    ]);
  return {
    model: body.model,
    side: !body.tools?.length,
    history: body.messages.flatMap(entries),
    say: (text) => stream({ type: "text", text: "" }, { type: "text_delta", text }, "end_turn"),
    call(step, id) {
      const [name, input] = tool(step);
      const delta = { type: "input_json_delta", partial_json: JSON.stringify(input) };
      return stream({ type: "tool_use", id, name, input: {} }, delta, "tool_use");
    },
  };
}
