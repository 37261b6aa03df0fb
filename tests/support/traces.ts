// Looks for a value in everything that Rota has written.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The files below `folder` that hold the text. */
export function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(text));
}
