/** Keeps a transcript in order as pages and events arrive in any order, and groups it into rows. */
import type { Entry } from "@/api/types";

/** Of two copies of an entry, the later revision stands. */
export function upsert(known: Entry[], arrived: Entry[]): Entry[] {
  const byId = new Map(known.map((entry) => [entry.id, entry]));
  for (const entry of arrived) {
    if (entry.revision > (byId.get(entry.id)?.revision ?? -1)) byId.set(entry.id, entry);
  }
  return [...byId.values()].sort((a, b) => a.id - b.id);
}

/** A row of output ends at the first line break past this size, so that long output is virtualised too. */
const ROW_CHARACTERS = 8000;

/** `continues` marks output that goes on from the row above, or the decision on the call above. */
export type Row = { entry: Entry; continues: boolean };

/** Joins neighbouring output, since a line or an escape may be split between two entries. */
export function toRows(entries: Entry[]): Row[] {
  const rows: Row[] = [];
  for (const entry of entries) {
    const last = rows.at(-1);
    const above = last?.entry.body;
    const { body } = entry;
    const sameRun = last?.entry.run_id === entry.run_id;
    if (
      !last ||
      !sameRun ||
      above?.kind !== "output" ||
      body.kind !== "output" ||
      above.source !== body.source
    ) {
      const decidesAbove =
        above?.kind === "tool" && body.kind === "approval" && above.call.title === body.call.title;
      rows.push({ entry, continues: decidesAbove });
      continue;
    }
    const cut = above.text.length < ROW_CHARACTERS ? 0 : body.text.indexOf("\n") + 1;
    const joined = cut === 0 ? body.text : body.text.slice(0, cut);
    last.entry = { ...last.entry, body: { ...above, text: above.text + joined } };
    if (cut > 0)
      rows.push({ entry: { ...entry, body: { ...body, text: body.text.slice(cut) } }, continues: true });
  }
  return rows;
}
