// What the server needs from each provider's API.
import type { ToolStep } from "./script.ts";

export type Entry = { role: "user" | "assistant" | "tool"; text: string };

export interface Exchange {
  model: string;
  /** The agent's own housekeeping, such as naming the session. */
  side: boolean;
  history: Entry[];
  /** These two give the body of an event stream. */
  say(text: string): string;
  call(step: ToolStep, id: string): string;
}

export type Content = string | { text?: string }[] | null | undefined;

export function texts(content: Content): string[] {
  return typeof content === "string" ? [content] : (content ?? []).map((part) => part.text ?? "");
}

export function eventStream(events: Record<string, unknown>[]): string {
  return events
    .map(
      (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    )
    .join("");
}

export const INPUT_TOKENS = 1000;
export const OUTPUT_TOKENS = 50;
