/** Draws the entries that are in view. It opens at the end, and asks for earlier ones near the top. */
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { Entry, EntryId } from "@/api/types";
import { Button } from "@/components/button";
import type { Answer } from "./approval";
import { toRows } from "./entries";
import { EntryView } from "./entry-view";
import { useFollowing } from "./use-following";

const ROW_PX = 88;
const NEAR_TOP_PX = 2000;
const EARLIER_BUTTON_PX = 36;

type Props = { entries: Entry[]; loadEarlier: (() => void) | null; onAnswer: Answer; empty: ReactNode };

export function EntryList({ entries, loadEarlier, onAnswer, empty }: Props) {
  const rows = useMemo(() => toRows(entries), [entries]);
  // Kept here, because a row that scrolls out of view is unmounted.
  const [unfolded, setUnfolded] = useState<Record<EntryId, boolean>>({});
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.entry.id ?? index, [rows]),
    estimateSize: () => ROW_PX,
    initialOffset: () => rows.length * ROW_PX,
    paddingStart: loadEarlier ? EARLIER_BUTTON_PX : 0,
    // An earlier page does not move what is being read.
    anchorTo: "end",
    // Following the end is left to useFollowing, which stops when a row is unfolded.
    scrollEndThreshold: -1,
    overscan: 5,
  });
  const height = virtualizer.getTotalSize();
  const { following, setFollowing, onScroll } = useFollowing(scroller, height);

  // Whoever sends a message wants to see its answer.
  const lastSent = entries.findLast(({ body }) => body.kind === "prompt" && body.automation === null)?.id;
  useEffect(() => {
    if (lastSent !== undefined) setFollowing(true);
  }, [lastSent, setFollowing]);

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        role="log"
        aria-label="Transcript"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it
        tabIndex={0}
        className="h-full overflow-y-auto px-gutter py-3 -outline-offset-2 [overflow-anchor:none]"
        onScroll={({ currentTarget }) => {
          onScroll(currentTarget);
          if (currentTarget.scrollTop < NEAR_TOP_PX) loadEarlier?.();
        }}
      >
        {rows.length === 0 && empty}
        <div className="relative mx-auto max-w-page text-center" style={{ height }}>
          {loadEarlier && <Button onClick={loadEarlier}>Show earlier</Button>}
          {virtualizer.getVirtualItems().map(({ key, index, start }) => {
            const row = rows[index];
            if (!row) return null;
            const { id } = row.entry;
            const toggle = () => {
              setFollowing(false);
              setUnfolded({ ...unfolded, [id]: !unfolded[id] });
            };
            return (
              <div
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                className="absolute inset-x-0 text-left"
                style={{ top: start }}
              >
                <EntryView {...row} fold={{ open: unfolded[id] ?? false, toggle }} onAnswer={onAnswer} />
              </div>
            );
          })}
        </div>
      </div>
      {!following && height > (scroller.current?.clientHeight ?? 0) && (
        <div className="absolute right-gutter bottom-3">
          <Button icon={ArrowDown} aria-label="Go to the end" onClick={() => setFollowing(true)} />
        </div>
      )}
    </div>
  );
}
