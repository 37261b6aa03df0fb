// What a test tells the fake agent, and what the agent writes down in return.

export type Action =
  | { write: string; content: string }
  /** A tool call that only shows in the transcript; the string is its title. */
  | { tool: string; kind?: string; output?: string; failed?: boolean }
  /** Calls a tool of the first HTTP MCP server of the session. */
  | { mcp: string; arguments: Record<string, unknown> };

export type FakeStep =
  | Action
  /** Asks permission, and acts only when it is allowed. The turn goes on either way. */
  | { ask: Action }
  | { say: string }
  | { think: string }
  /** `costUsd` adds to the session's total, which is what ACP reports. */
  | { usage: { tokens: number; costUsd?: number } }
  | { waitForFile: string }
  | { hang: "until-cancelled" | "forever" }
  /** Exits with this status. */
  | { die: number; stderr?: string }
  /** Prints a line that is not ACP on stdout. */
  | { garbage: string }
  /** Leaves a process in a session of its own, and writes its id to this file. */
  | { daemon: string }
  | { error: "auth" | { code: number; message: string } };

export interface Rules {
  /** The first rule whose `when` is in the prompt plays. With no match, the turn fails. */
  rules: { when: string; steps: FakeStep[] }[];
  /** Refuses to open sessions, as an agent with no login does. */
  signedOut: boolean;
}

export interface Settings {
  mode: string;
  model: string;
  effort: string;
}

export type LogEntry = { session: string } & (
  | { event: "session"; method: string; cwd: string }
  | { event: "set"; setting: string; value: string }
  | ({ event: "prompt"; text: string; cwd: string; pid: number; turn: number } & Settings)
  | { event: "permission"; allowed: boolean }
  | { event: "mcp"; tool: string; result: unknown }
  | { event: "cancel" }
);
