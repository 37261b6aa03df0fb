/** A live, virtualised transcript. It follows the end until the reader scrolls away. */
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { EntryId } from "@/api/types";
import { Button } from "@/components/button";
import { FailureNotice } from "@/components/notice";
import type { Answer } from "./approval";
import { toRows } from "./entries";
import { EntryView } from "./entry-view";
import { type EntrySource, useEntries } from "./use-entries";

const NEAR_END_PX = 24;

type Props = { source: EntrySource; onAnswer: Answer; empty: ReactNode };

export function Transcript({ source, onAnswer, empty }: Props) {
  const { entries, failure, loadEarlier } = useEntries(source);
  const rows = useMemo(() => toRows(entries ?? []), [entries]);
  // Kept here, because a row that scrolls out of view is unmounted.
  const [unfolded, setUnfolded] = useState<Record<EntryId, boolean>>({});
  const [following, setFollowing] = useState(true);
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => rows[index]?.entry.id ?? index,
    estimateSize: () => 44,
    overscan: 12,
  });
  const height = virtualizer.getTotalSize();

  useLayoutEffect(() => {
    if (following && height > 0) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [following, height]);

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) setFollowing(true);
    else if (scrollTop < lastTop.current) setFollowing(false);
    lastTop.current = scrollTop;
  }

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        role="log"
        aria-label="Transcript"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it
        tabIndex={0}
        className="h-full overflow-y-auto px-gutter py-3 -outline-offset-2"
        onScroll={(event) => onScroll(event.currentTarget)}
      >
        <FailureNotice failure={failure} />
        {entries?.length === 0 && empty}
        {loadEarlier && (
          <div className="text-center">
            <Button onClick={loadEarlier}>Show earlier</Button>
          </div>
        )}
        <div className="relative mx-auto max-w-page" style={{ height }}>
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
                className="absolute inset-x-0"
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
