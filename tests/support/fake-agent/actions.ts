// The fake agent's tool calls, with or without asking first.
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { callTool } from "./mcp.ts";
import type { Action } from "./rules.ts";
import { files, type Session } from "./session.ts";
import { request } from "./wire.ts";

// "Always" comes first, as with Gemini and Qwen, to catch a client that chooses by position.
const OPTIONS = ["allow_always", "allow_once", "reject_once"].map((kind) => ({
  optionId: kind,
  name: kind,
  kind,
}));

function describe(action: Action, cwd: string): object {
  if ("write" in action) {
    const path = resolve(cwd, action.write);
    const content = [{ type: "diff", path, oldText: null, newText: action.content }];
    return { title: `Write ${action.write}`, kind: "edit", locations: [{ path }], content };
  }
  if ("mcp" in action) return { title: action.mcp, kind: "other", rawInput: action.arguments };
  const { tool: title, kind = "execute" } = action;
  return { title, kind, rawInput: kind === "execute" ? { command: title } : {} };
}

async function perform(action: Action, session: Session): Promise<object> {
  if ("write" in action) {
    const path = resolve(session.cwd, action.write);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, action.content);
    return { status: "completed" };
  }
  if ("mcp" in action) {
    const server = session.mcpServers.find(({ type }) => type === "http");
    if (!server) throw new Error("The session was given no HTTP MCP server");
    const result = await callTool(server, action.mcp, action.arguments);
    files.log({ event: "mcp", session: session.id, tool: action.mcp, result });
    return {
      status: (result as { isError?: boolean }).isError ? "failed" : "completed",
      rawOutput: result,
    };
  }
  const content = [{ type: "content", content: { type: "text", text: action.output ?? "" } }];
  return { status: action.failed ? "failed" : "completed", content };
}

async function permitted(toolCall: object, session: Session): Promise<boolean> {
  const reply = await request("session/request_permission", {
    sessionId: session.id,
    toolCall,
    options: OPTIONS,
  });
  const choice = (reply as { outcome: { optionId?: string } } | undefined)?.outcome.optionId;
  if (choice === "allow_always") throw new Error("The client must never choose allow_always");
  const allowed = choice === "allow_once";
  files.log({ event: "permission", session: session.id, allowed });
  return allowed;
}

export async function act(
  action: Action,
  session: Session,
  { ask }: { ask: boolean },
): Promise<void> {
  const toolCallId = randomUUID();
  const toolCall = { toolCallId, status: "pending", ...describe(action, session.cwd) };
  session.update({ sessionUpdate: "tool_call", ...toolCall });
  const allowed = !ask || (await permitted(toolCall, session));
  const result = allowed ? await perform(action, session) : { status: "failed" };
  session.update({ sessionUpdate: "tool_call_update", toolCallId, ...result });
}
