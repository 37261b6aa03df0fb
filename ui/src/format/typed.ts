/** Reads what a person typed into a field. */
import { split } from "shlex";
import { Failure } from "@/api/failure";

export function optional(text: string): string | null {
  return text.trim() || null;
}

export function lines(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function wholeNumber(text: string, field: string, { least = 1, most = 1_000_000_000 } = {}): number {
  const value = Number(text);
  if (text.trim() && Number.isInteger(value) && value >= least && value <= most) return value;
  throw Failure.invalid(field, `Enter a whole number from ${least} to ${most.toLocaleString("en")}.`);
}

/** An empty field is no cap. */
export function countCap(text: string, field: string): number | null {
  if (!text.trim()) return null;
  const value = Number(text);
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw Failure.invalid(field, "Enter a whole number above 0, in digits only, or leave it empty.");
}

export function dollarCap(text: string, field: string): number | null {
  if (!text.trim()) return null;
  const value = Number(text.trim().replace(/^\$/, ""));
  if (Number.isFinite(value) && value > 0) return value;
  throw Failure.invalid(field, "Enter an amount above 0, such as 0.50, or leave it empty.");
}

export function minutes(text: string, field: string): number {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw Failure.invalid(field, "Enter a number of minutes above 0, such as 30 or 0.5.");
}

export function seconds(text: string, field: string): number {
  const value = Number(text);
  if (text.trim() && Number.isFinite(value) && value >= 0) return value;
  throw Failure.invalid(field, "Enter a number of seconds, such as 60.");
}

/** A script is kept exactly as it was typed. */
export function optionalScript(text: string): string | null {
  return text.trim() ? text : null;
}

export type Pair = { name: string; value: string };

export function toPairs(record: Record<string, string>): Pair[] {
  return Object.entries(record).map(([name, value]) => ({ name, value }));
}

export function variables(pairs: Pair[], field: string): Record<string, string> {
  const found = new Map<string, string>();
  for (const pair of pairs) {
    const name = pair.name.trim();
    if (!name && !pair.value) continue;
    if (!name) throw Failure.invalid(field, "A value has no name. Name it or remove it.");
    if (found.has(name)) throw Failure.invalid(field, `${name} is set twice. Remove one.`);
    found.set(name, pair.value);
  }
  return Object.fromEntries(found);
}

/** File managers and shells put quotes around a path that is copied from them. */
export function folderPath(text: string, field: string): string {
  const path = text.trim().replace(/^(["'])(.*)\1$/, "$2");
  if (!path) throw Failure.invalid(field, "Enter the folder's path.");
  return path;
}

/** Splits a command line as a shell would, expanding nothing. */
export function commandWords(text: string, field: string): string[] {
  if (!text.trim()) throw Failure.invalid(field, "Enter the command that starts it.");
  try {
    return split(text);
  } catch {
    throw Failure.invalid(field, "A quote is not closed, or the command ends in a backslash.");
  }
}
