/** Who changed what, newest first, a page at a time. */
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { call } from "@/api/transport";
import type { Actor } from "@/api/types";
import { Button } from "@/components/button";
import { ItemList } from "@/components/item-list";

import { Section, Unloaded } from "@/components/page";
import { TextLink } from "@/components/text-link";
import { Time } from "@/components/time";

const PAGE = 100;
const ACTORS = {
  window: "The window",
  command_line: "The command line",
  owner_token: "The owner's token",
  rota: "Rota",
};

export function AuditSection() {
  const query = useInfiniteQuery({
    queryKey: ["audit.list"],
    queryFn: ({ pageParam }) => call("audit.list", { before: pageParam, limit: PAGE }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page[PAGE - 1]?.id,
  });
  const data = query.data?.pages.flat();
  return (
    <Section
      title="Audit"
      detail="Each change to an automation, rule, secret, connection or token, and who made it."
    >
      <ItemList
        query={{ data, error: query.error, refetch: query.refetch }}
        empty="Nothing has been changed yet."
      >
        {({ id, at, actor, what, automation_id }) => (
          <li key={id} className="wrap-anywhere grid grid-cols-[minmax(0,1fr)_9rem_8rem] gap-3 px-3.5 py-2">
            {automation_id ? (
              <Link to={`/automations/${automation_id}`} className="rounded hover:underline">
                {what}
              </Link>
            ) : (
              <span>{what}</span>
            )}
            <span className="text-muted">
              <Who actor={actor} />
            </span>
            <span className="text-right text-faint">
              <Time at={at} />
            </span>
          </li>
        )}
      </ItemList>
      {data && <Unloaded query={query} />}
      {query.hasNextPage && (
        <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show older changes
        </Button>
      )}
    </Section>
  );
}

function Who({ actor }: { actor: Actor }) {
  if (actor.kind === "token") return `The token “${actor.name}”`;
  if (actor.kind !== "agent") return ACTORS[actor.kind];
  if (actor.run) return <TextLink to={`/runs/${actor.run}`}>An agent in a run</TextLink>;
  if (actor.thread) return <TextLink to={`/threads/${actor.thread}`}>An agent in a chat</TextLink>;
  return "An agent outside Rota";
}
