/** Runs, newest first, a page at a time. */
import { useInfiniteQuery } from "@tanstack/react-query";
import { memo, type ReactNode } from "react";
import { Link } from "wouter";
import { useAgentLabel } from "@/api/queries";
import { call } from "@/api/transport";
import type { ListRuns, Run } from "@/api/types";
import { Button } from "@/components/button";
import { Unloaded } from "@/components/page";
import { Status } from "@/components/status";
import { Aside, Row, Table } from "@/components/table";
import { Elapsed, Time } from "@/components/time";
import { headline, slotNote, TRIGGERS } from "@/format/run";
import { count } from "@/format/words";

const PAGE = 50;

type Props = {
  filter: ListRuns;
  /** Names each run's automation. */
  named?: boolean;
  zone?: string;
  /** Shown when there is no run. */
  children: ReactNode;
};

export function RunTable({ filter, named, zone, children }: Props) {
  const query = useInfiniteQuery({
    queryKey: ["runs.list", filter],
    queryFn: ({ pageParam }) => call("runs.list", { ...filter, before: pageParam, limit: PAGE }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page[PAGE - 1]?.id,
  });
  const runs = query.data?.pages.flat();
  if (!runs) return <Unloaded query={query} />;
  if (runs.length === 0) return children;
  const headings = [
    ["Status", "w-32"],
    [named ? "Automation" : "Result"],
    ["Scheduled", "w-[17%]"],
    ["Started", "w-[17%]"],
    ["Agent", "w-[11%]"],
    ["Changes", "w-[13%]"],
  ] as const;
  return (
    <>
      <Table label="Runs" headings={headings}>
        {runs.map((run) => (
          <RunRow key={run.id} run={run} named={named} zone={zone} />
        ))}
      </Table>
      <Unloaded query={query} />
      {query.hasNextPage && (
        <div className="p-3 text-center">
          <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
            Show older runs
          </Button>
        </div>
      )}
    </>
  );
}

const RunRow = memo(({ run, named, zone }: { run: Run } & Pick<Props, "named" | "zone">) => {
  const to = `/runs/${run.id}`;
  const agent = useAgentLabel(run.agent);
  const files = run.changed_files;
  const none = <span className="text-faint">–</span>;
  return (
    <Row to={to}>
      <td>
        <Link to={to} className="block rounded">
          <Status status={run.status} />
        </Link>
      </td>
      <td title={headline(run)}>
        {named ? (
          <>
            <div className="truncate font-medium">{run.automation}</div>
            <Aside>{headline(run)}</Aside>
          </>
        ) : (
          <div className="wrap-anywhere line-clamp-2">{headline(run) || none}</div>
        )}
      </td>
      <td className="text-muted">
        {run.scheduled_at ? <Time exact at={run.scheduled_at} zone={zone} /> : TRIGGERS[run.trigger]}
        <Aside>{slotNote(run)}</Aside>
      </td>
      <td className="text-muted">
        {run.started_at ? <Time exact at={run.started_at} /> : none}
        <Aside>{run.started_at && <Elapsed from={run.started_at} to={run.finished_at} />}</Aside>
      </td>
      <td className="text-muted">
        <div className="truncate">{agent ?? "Shell"}</div>
        <Aside>{run.model}</Aside>
      </td>
      <td className="whitespace-nowrap text-muted" title={files.slice(0, 20).join("\n")}>
        {files.length > 0 ? count(files.length, "file") : none}
        <Aside>
          {files
            .slice(0, 5)
            .map((path) => path.split("/").at(-1))
            .join(", ")}
        </Aside>
      </td>
    </Row>
  );
});
