/** A program's output as plain text. */
import stripAnsi from "strip-ansi";

/** Drops escapes, and keeps the last state of a line that a progress bar redraws. */
export function plainOutput(text: string): string {
  return stripAnsi(text)
    .split("\n")
    .map((line) => line.split("\r").findLast(Boolean) ?? "")
    .join("\n");
}
