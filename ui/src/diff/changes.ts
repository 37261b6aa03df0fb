/** Turns patches and edits into lines to show. */
import { parsePatch, type StructuredPatchHunk, structuredPatch } from "diff";
import type { FileEdit } from "@/api/types";

export type DiffLine = { sign: "+" | "-" | " " | "@"; number: number | null; text: string };

/** Past this, comparing would hold up the window, so the edit shows as a whole replacement. */
const MAX_EDIT_LENGTH = 2000;

function hunkLines(hunk: StructuredPatchHunk): DiffLine[] {
  let before = hunk.oldStart;
  let after = hunk.newStart;
  return hunk.lines.map((line): DiffLine => {
    const text = line.slice(1);
    if (line.startsWith("+")) return { sign: "+", number: after++, text };
    if (line.startsWith("-")) return { sign: "-", number: before++, text };
    if (line.startsWith("\\")) return { sign: "@", number: null, text: text.trim() };
    before++;
    return { sign: " ", number: after++, text };
  });
}

function join(hunks: StructuredPatchHunk[]): DiffLine[] {
  const gap: DiffLine = { sign: "@", number: null, text: "⋯" };
  return hunks.flatMap((hunk, index) => (index === 0 ? hunkLines(hunk) : [gap, ...hunkLines(hunk)]));
}

export function editLines({ old, new: next }: FileEdit): DiffLine[] {
  const patch = structuredPatch("", "", old ?? "", next, "", "", {
    context: 3,
    maxEditLength: MAX_EDIT_LENGTH,
  });
  if (patch)
    return join(patch.hunks).filter((line) => !line.text.startsWith("No newline") || line.sign !== "@");
  const whole = (sign: "+" | "-", text: string) =>
    text.split("\n").map((line, index) => ({ sign, number: index + 1, text: line }));
  return [...(old === null ? [] : whole("-", old)), ...whole("+", next)];
}

/** The lines of each file in a git patch, by path. */
export function patchLines(base64: string): Map<string, DiffLine[]> {
  const text = new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  const files = new Map<string, DiffLine[]>();
  for (const file of parsePatch(text)) {
    const name = file.newFileName === "/dev/null" ? file.oldFileName : file.newFileName;
    const path = name?.replace(/^[ab]\//, "");
    // A file that became a link is in the patch twice.
    if (path) files.set(path, [...(files.get(path) ?? []), ...join(file.hunks)]);
  }
  return files;
}
