// A small ACP agent that follows a test's rules: for quick tests, and faults real agents cannot show.
import { randomUUID } from "node:crypto";
import type { McpServer } from "./mcp.ts";
import type { Rules, Settings } from "./rules.ts";
import { files, type Saved, Session } from "./session.ts";
import { play } from "./steps.ts";
import { AUTH_REQUIRED, RpcError, serve } from "./wire.ts";

/** The fields of all the methods below. */
interface Params {
  sessionId: string;
  cwd: string;
  mcpServers?: McpServer[];
  modeId: string;
  configId: keyof Settings;
  value: string;
  prompt: { text?: string }[];
}

const UNKNOWN_SESSION = { code: -32002, message: "Unknown session" };
const sessions = new Map<string, Session>();

function open(method: string, { sessionId, cwd, mcpServers = [] }: Params, saved?: Saved): Session {
  if (files.load<Rules>("rules")?.signedOut) throw new RpcError(AUTH_REQUIRED);
  if (!saved) throw new RpcError(UNKNOWN_SESSION);
  const session = new Session(sessionId, cwd, mcpServers, saved);
  sessions.set(sessionId, session);
  files.log({ event: "session", session: sessionId, method, cwd });
  return session;
}

function find({ sessionId }: Params): Session {
  const session = sessions.get(sessionId);
  if (!session) throw new RpcError(UNKNOWN_SESSION);
  return session;
}

async function prompt(session: Session, text: string) {
  const { id, cwd, settings } = session;
  const turn = ++session.saved.turns;
  session.turn = new AbortController();
  session.remember({ sessionUpdate: "user_message_chunk", content: { type: "text", text } });
  files.log({ event: "prompt", session: id, text, cwd, pid: process.pid, turn, ...settings });

  const rule = files.load<Rules>("rules")?.rules.find(({ when }) => text.includes(when));
  if (!rule) throw new Error(`The fake agent has no rule for: ${text}`);
  const { signal } = session.turn;
  for (const step of rule.steps) {
    await play(step, session).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (signal.aborted) return { stopReason: "cancelled" };
  }
  return { stopReason: "end_turn" };
}

serve<Params>({
  initialize: () => ({
    protocolVersion: 1,
    agentInfo: { name: "fake", version: "1.0.0" },
    authMethods: [],
    agentCapabilities: {
      loadSession: true,
      mcpCapabilities: { http: true },
      sessionCapabilities: { resume: {} },
    },
  }),
  "session/new": (params) => {
    const sessionId = randomUUID();
    const session = open("new", { ...params, sessionId }, { turns: 0, costUsd: 0, history: [] });
    return { sessionId, ...session.describe() };
  },
  "session/load": (params) => {
    const session = open("load", params, files.load(params.sessionId));
    session.replay();
    return session.describe();
  },
  "session/resume": (params) => open("resume", params, files.load(params.sessionId)).describe(),
  "session/set_mode": (params) => find(params).set("mode", params.modeId),
  "session/set_config_option": (params) => {
    find(params).set(params.configId, params.value);
    return { configOptions: find(params).describe().configOptions };
  },
  "session/prompt": (params) =>
    prompt(find(params), params.prompt.map(({ text }) => text ?? "").join("\n")),
  "session/cancel": (params) => {
    files.log({ event: "cancel", session: params.sessionId });
    find(params).turn.abort();
  },
});
