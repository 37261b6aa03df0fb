// Finds where a conversation stands. Reading it from each request keeps sessions independent.
import type { Entry } from "./dialect.ts";

export interface Turn {
  /** The latest user prompt. */
  prompt: string;
  /** What the agent's tools have returned since then. */
  toolResults: string[];
}

export function currentTurn(history: Entry[]): Turn {
  // Agents slip notes of their own in as user messages, also in the middle of a turn.
  const entries = history.filter(
    ({ role, text }) =>
      role !== "user" || text.replace(/<system-reminder>.*?<\/system-reminder>/gs, "").trim(),
  );
  const end = entries.findLastIndex(({ role }) => role === "user") + 1;
  const start = entries.slice(0, end).findLastIndex(({ role }) => role !== "user") + 1;
  return {
    prompt: entries
      .slice(start, end)
      .map(({ text }) => text)
      .join("\n"),
    toolResults: entries
      .slice(end)
      .filter(({ role }) => role === "tool")
      .map(({ text }) => text),
  };
}
