/** What is said about a run in a few words. */
import type { Run } from "@/api/types";
import { plainOutput } from "./terminal";
import { lines } from "./typed";
import { count, sentence } from "./words";

/** Why it did not succeed, or else the opening of what it said. */
export function headline({ reason, summary, agent }: Pick<Run, "reason" | "summary" | "agent">): string {
  if (reason) return sentence(plainOutput(reason.message));
  const [first = ""] = lines(plainOutput(summary ?? ""));
  return agent === null ? first : first.replace(/^(#+|[-*>])\s+|\*\*|`/g, "");
}

/** Says so when a run is not simply one slot, on time. */
export function slotNote({ slots, late, status }: Pick<Run, "slots" | "late" | "status">): string | null {
  if (slots > 1) return `${status === "skipped" ? "Covers" : "Stands for"} ${count(slots, "due time")}`;
  return late ? "Started late" : null;
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? "under $0.01" : `$${amount.toFixed(2)}`;
}
