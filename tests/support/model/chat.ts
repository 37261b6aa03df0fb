// OpenAI's Chat Completions API, with OpenCode's or Qwen's tools.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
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

type Message = { role: string; content: Content };
type Body = { model: string; tools?: { function: { name: string } }[]; messages: Message[] };

const description = "Run a command";

function entries({ role, content }: Message): Entry[] {
  if (role === "tool" || role === "assistant") return [{ role, text: texts(content).join("\n") }];
  return role === "user" ? texts(content).map((text) => ({ role, text })) : [];
}

function openCodeTool(step: ToolStep): [string, object] {
  if ("write" in step) return ["write", { filePath: step.write, content: step.content }];
  if ("run" in step) return ["bash", { command: step.run, description }];
  return [`${step.mcp}_${step.tool}`, step.arguments];
}

function qwenTool(step: ToolStep, body: Body): [string, object] {
  if ("write" in step) {
    // Qwen takes absolute paths only, and tells the model where it is.
    const context = body.messages.flatMap((message) => texts(message.content)).join("\n");
    const folder = /working in the directory: (.+)/.exec(context)?.[1];
    if (!folder) throw new Error("Qwen's request does not name its working folder");
    return ["write_file", { file_path: resolve(folder, step.write), content: step.content }];
  }
  if ("run" in step)
    return ["run_shell_command", { command: step.run, description, is_background: false }];
  return [`mcp__${step.mcp}__${step.tool}`, step.arguments];
}

export function chat(json: unknown): Exchange {
  const body = json as Body;
  const tools = (body.tools ?? []).map((tool) => tool.function.name);
  const qwen = tools.includes("read_file");
  const chunk = {
    id: randomUUID(),
    object: "chat.completion.chunk",
    created: 0,
    model: body.model,
  };
  const usage = {
    prompt_tokens: INPUT_TOKENS,
    completion_tokens: OUTPUT_TOKENS,
    total_tokens: INPUT_TOKENS + OUTPUT_TOKENS,
  };
  const stream = (delta: object, finish_reason: string) =>
    `${eventStream([
      { ...chunk, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    ])}data: [DONE]\n\n`;
  return {
    model: body.model,
    side: qwen ? !tools.includes("skill") : tools.length === 0,
    history: body.messages.flatMap(entries),
    say: (content) => stream({ content }, "stop"),
    call(step, id) {
      const [name, input] = qwen ? qwenTool(step, body) : openCodeTool(step);
      const call = {
        index: 0,
        id,
        type: "function",
        function: { name, arguments: JSON.stringify(input) },
      };
      return stream({ tool_calls: [call] }, "tool_calls");
    },
  };
}
