// Google's Gemini API, with the Gemini CLI's tools.
import { type Entry, type Exchange, eventStream, INPUT_TOKENS, OUTPUT_TOKENS } from "./dialect.ts";
import type { ToolStep } from "./script.ts";

type Message = { role: string; parts: { text?: string; functionResponse?: unknown }[] };
type Body = { tools?: unknown[]; contents: Message[] };

function entries({ role, parts }: Message): Entry[] {
  return parts.map((part) =>
    part.functionResponse
      ? { role: "tool", text: JSON.stringify(part.functionResponse) }
      : { role: role === "user" ? "user" : "assistant", text: part.text ?? "" },
  );
}

function tool(step: ToolStep): { name: string; args: object } {
  if ("write" in step)
    return { name: "write_file", args: { file_path: step.write, content: step.content } };
  if ("run" in step)
    return { name: "run_shell_command", args: { command: step.run, description: "Run a command" } };
  return { name: `mcp_${step.mcp}_${step.tool}`, args: step.arguments };
}

function stream(part: object): string {
  return eventStream([
    {
      candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount: INPUT_TOKENS,
        candidatesTokenCount: OUTPUT_TOKENS,
        totalTokenCount: INPUT_TOKENS + OUTPUT_TOKENS,
      },
    },
  ]);
}

export function gemini(json: unknown, model: string): Exchange {
  const body = json as Body;
  return {
    model,
    side: !body.tools?.length,
    history: body.contents.flatMap(entries),
    say: (text) => stream({ text }),
    call: (step, id) => stream({ functionCall: { id, ...tool(step) } }),
  };
}
