/** One thread: its transcript above its composer. */
import { MessageSquareX } from "lucide-react";
import { useMemo } from "react";
import { useCall, useProject } from "@/api/queries";
import { call } from "@/api/transport";
import type { Thread } from "@/api/types";
import { Empty, TitleBar, Unloaded } from "@/components/page";
import { ChosenContext } from "@/composer/chosen";
import { useChoices } from "@/composer/use-choices";
import { Transcript } from "@/transcript/transcript";
import type { EntrySource } from "@/transcript/use-entries";
import { ThreadActions } from "./thread-actions";
import { ThreadComposer } from "./thread-composer";

export function ThreadScreen({ id }: { id: string }) {
  const query = useCall("threads.get", { thread: id });
  // The sidebar's copy lets the transcript be asked for at once.
  const listed = useCall("threads.list", {}).data?.find((thread) => thread.id === id);
  const thread = query.data ?? listed;
  if (query.error?.code === "not_found") {
    return (
      <Empty
        icon={MessageSquareX}
        title="This thread is gone"
        detail="The runs that it had stay readable under Runs."
      />
    );
  }
  return thread ? <Conversation thread={thread} /> : <Unloaded query={query} />;
}

function Conversation({ thread }: { thread: Thread }) {
  const { id } = thread;
  const project = useProject(thread.project_id);
  const choosing = useChoices(thread.project_id, thread);
  const source = useMemo(
    (): EntrySource => ({
      read: (before) => call("threads.transcript", { thread: id, before }),
      owns: (entry) => entry.thread_id === id,
    }),
    [id],
  );
  return (
    <>
      <TitleBar
        title={thread.title}
        parent={project && { to: `/projects/${project.id}`, title: project.name }}
      >
        <ThreadActions thread={thread} />
      </TitleBar>
      <ChosenContext value={choosing.choices}>
        <Transcript
          source={source}
          onAnswer={(entry, allow) => call("threads.answer", { thread: id, entry, allow })}
          empty={<p className="py-10 text-center text-faint">Nothing has been said here yet.</p>}
        />
      </ChosenContext>
      <ThreadComposer thread={thread} choosing={choosing} />
    </>
  );
}
