/** A transcript that stays current: its newest page, then events, then earlier pages on request. */
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { Failure } from "@/api/failure";
import { subscribe } from "@/api/transport";
import type { Entry, EntryId, EntryPage } from "@/api/types";
import { upsert } from "./entries";

/** Whose transcript it is. It must keep its identity between renders. */
export interface EntrySource {
  read(before?: EntryId): Promise<EntryPage>;
  owns(entry: Entry): boolean;
}

const BURST_MS = 40;

export function useEntries(source: EntrySource) {
  const [known, setKnown] = useState<Entry[]>([]);
  // Every entry from this id on is known. 0: all of them. Null: no page has come yet.
  const [floor, setFloor] = useState<EntryId | null>(null);
  const [failure, setFailure] = useState<Failure | null>(null);

  const load = useCallback(
    async (before?: EntryId) => {
      try {
        const page = await source.read(before);
        setKnown((entries) => upsert(entries, page.entries));
        setFloor(page.has_earlier ? (page.entries[0]?.id ?? 0) : 0);
        setFailure(null);
      } catch (thrown) {
        setFailure(Failure.from(thrown));
      }
    },
    [source],
  );

  useEffect(() => {
    const burst: Entry[] = [];
    const flush = () => {
      const arrived = burst.splice(0);
      setKnown((entries) => upsert(entries, arrived));
    };
    void load();
    return subscribe((event) => {
      if (event.type === "resync") void load();
      if (event.type !== "entry" || !source.owns(event.entry)) return;
      if (burst.push(event.entry) === 1) setTimeout(flush, BURST_MS);
    });
  }, [source, load]);

  const entries = useMemo(
    () => (floor === null ? null : known.filter(({ id }) => id >= floor)),
    [known, floor],
  );
  // Scrolling asks many times for the same page.
  const loading = useRef(false);
  async function loadBefore(id: EntryId) {
    if (loading.current) return;
    loading.current = true;
    await load(id);
    loading.current = false;
  }
  return { entries, failure, loadEarlier: floor ? () => loadBefore(floor) : null };
}
