/** A live transcript, read a page at a time. */
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/notice";
import type { Answer } from "./approval";
import { EntryList } from "./entry-list";
import { type EntrySource, useEntries } from "./use-entries";

type Props = { source: EntrySource; onAnswer: Answer; empty: ReactNode };

export function Transcript({ source, ...rest }: Props) {
  const { entries, failure, loadEarlier } = useEntries(source);
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="px-gutter pt-3 empty:hidden">
        <FailureNotice failure={failure} />
      </div>
      {entries && <EntryList entries={entries} loadEarlier={loadEarlier} {...rest} />}
    </div>
  );
}
