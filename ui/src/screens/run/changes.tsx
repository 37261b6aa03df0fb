/** A run's own edits, file by file. */
import { useQuery } from "@tanstack/react-query";
import { FileDiff } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { call } from "@/api/transport";
import type { ChangedFile, RunDetail } from "@/api/types";
import { Button } from "@/components/button";
import { Empty, Scroller, Unloaded } from "@/components/page";
import { isUnfinished } from "@/components/status";
import { type DiffLine, patchLines } from "@/diff/changes";
import { DiffView } from "@/diff/diff-view";
import { count } from "@/format/words";
import { FileLine } from "./file-list";

const FILES_AT_ONCE = 100;

type Wanted = { path: string } | null;

export function Changes({ detail: { run, files }, wanted }: { detail: RunDetail; wanted: Wanted }) {
  const [limit, setLimit] = useState(FILES_AT_ONCE);
  const patch = useQuery({
    queryKey: ["runs.patch", { run: run.id }],
    queryFn: async () => patchLines((await call("runs.patch", { run: run.id })).base64),
    enabled: files.length > 0,
  });
  if (files.length === 0) {
    return isUnfinished(run.status) ? (
      <Empty icon={FileDiff} title="No changes yet" detail="They are listed once the run ends." />
    ) : (
      <Empty icon={FileDiff} title="No changes recorded" detail="The transcript says what this run did." />
    );
  }
  const lines = patch.data;
  if (!lines) return <Unloaded query={patch} />;
  return (
    <Scroller>
      <div className="flex flex-col gap-3 p-gutter">
        {files.slice(0, limit).map((file) => (
          <FileChanges key={file.path} file={file} lines={lines.get(file.path) ?? []} wanted={wanted} />
        ))}
        {files.length > limit && (
          <Button onClick={() => setLimit(limit + FILES_AT_ONCE)}>
            Show more ({count(files.length - limit, "file")} left)
          </Button>
        )}
      </div>
    </Scroller>
  );
}

function FileChanges({ file, lines, wanted }: { file: ChangedFile; lines: DiffLine[]; wanted: Wanted }) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (wanted?.path === file.path) section.current?.scrollIntoView();
  }, [wanted, file.path]);
  return (
    <section ref={section} aria-label={file.path} className="scroll-mt-gutter">
      <DiffView heading={<FileLine file={file} />} lines={lines} />
    </section>
  );
}
