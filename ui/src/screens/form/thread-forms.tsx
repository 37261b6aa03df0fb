/** The form as a thread opens it: on a draft to review, or on a heartbeat for that thread. */
import { useQuery } from "@tanstack/react-query";
import { Redirect } from "wouter";
import { useCall } from "@/api/queries";
import { call } from "@/api/transport";
import type { Definition, EntryId } from "@/api/types";
import { TitleBar, Unloaded } from "@/components/page";
import { AutomationForm, type Review } from "./automation-form";
import { blankDefinition, toDraft } from "./draft";

export function DraftScreen({ thread, card }: { thread: string; card: EntryId }) {
  const request = { thread, before: card + 1, limit: 1 };
  const query = useQuery({
    queryKey: ["threads.transcript", request],
    queryFn: () => call("threads.transcript", request),
    // Saving changes the card.
    gcTime: 0,
  });
  if (!query.data) return <Unloaded query={query} />;
  const body = query.data.entries.find(({ id }) => id === card)?.body;
  if (body?.kind !== "card" || body.card.kind !== "draft")
    return <Redirect to={`/threads/${thread}`} replace />;
  const { definition, concerns } = body.card;
  return <ThreadForm id={thread} title="Review draft" start={() => definition} review={{ card, concerns }} />;
}

export function HeartbeatScreen({ thread }: { thread: string }) {
  const start = (zone: string): Definition => ({
    ...blankDefinition(zone),
    schedule: { rules: [{ kind: "every", count: 30, unit: "minutes" }], zone, ends: null },
    mode: "heartbeat",
    thread,
  });
  return <ThreadForm id={thread} title="New heartbeat" start={start} />;
}

type Props = { id: string; title: string; start: (zone: string) => Definition; review?: Review };

function ThreadForm({ id, title, start, review }: Props) {
  const thread = useCall("threads.get", { thread: id });
  const zones = useCall("schedule.zones", {});
  if (!thread.data || !zones.data) return <Unloaded query={thread.error ? thread : zones} />;
  const back = `/threads/${id}`;
  const { system } = zones.data;
  return (
    <>
      <TitleBar title={title} parent={{ to: back, title: thread.data.title }} />
      <AutomationForm
        returns
        initial={toDraft(start(system), thread.data.project_id, system)}
        back={back}
        review={review}
      />
    </>
  );
}
