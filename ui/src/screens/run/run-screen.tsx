/** One run: its live transcript and its changes, beside the facts. */
import { CircleStop } from "lucide-react";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { useAction, useCall } from "@/api/queries";
import { Button } from "@/components/button";
import { FailureNotice } from "@/components/notice";
import { TitleBar, Unloaded } from "@/components/page";
import { Badge, isUnfinished } from "@/components/status";
import { Changes } from "./changes";
import { FileList } from "./file-list";
import { ReasonNotice } from "./reason-notice";
import { RunFacts } from "./run-facts";
import { RunTranscript } from "./run-transcript";

const TAB =
  "-mb-px flex h-9 items-center gap-1.5 border-transparent border-b-2 font-medium text-muted hover:text-ink aria-selected:border-ink aria-selected:text-ink";
const PANEL = "flex min-h-0 flex-1 flex-col -outline-offset-2 data-[state=inactive]:hidden";

export function RunScreen({ id }: { id: string }) {
  const query = useCall("runs.get", { run: id });
  const cancel = useAction("runs.cancel");
  const [tab, setTab] = useState("transcript");
  // An object, so that a second click on the same file scrolls to it again.
  const [wanted, setWanted] = useState<{ path: string } | null>(null);
  if (!query.data) return <Unloaded query={query} />;
  const { run, files } = query.data;

  function showFile(path: string) {
    setTab("changes");
    setWanted({ path });
  }
  return (
    <>
      <TitleBar
        title={`Run ${run.id}`}
        parent={{ to: `/automations/${run.automation_id}`, title: run.automation }}
      >
        {isUnfinished(run.status) && (
          <Button icon={CircleStop} busy={cancel.isPending} onClick={() => cancel.mutate({ run: run.id })}>
            Cancel run
          </Button>
        )}
      </TitleBar>
      <div className="flex min-h-0 flex-1">
        <Tabs.Root value={tab} onValueChange={setTab} className="flex min-w-0 flex-1 flex-col">
          <Tabs.List aria-label="Run" className="flex gap-5 border-b px-gutter">
            <Tabs.Trigger value="transcript" className={TAB}>
              Transcript
            </Tabs.Trigger>
            <Tabs.Trigger value="changes" className={TAB}>
              Changes
              {files.length > 0 && <Badge>{String(files.length)}</Badge>}
            </Tabs.Trigger>
          </Tabs.List>
          <div className="flex flex-col gap-2 px-gutter pt-3 empty:hidden">
            <FailureNotice failure={cancel.error} />
            <ReasonNotice run={run} />
          </div>
          <Tabs.Content value="transcript" tabIndex={-1} className={PANEL}>
            <RunTranscript run={run} />
          </Tabs.Content>
          <Tabs.Content value="changes" tabIndex={-1} className={PANEL}>
            <Changes detail={query.data} wanted={wanted} />
          </Tabs.Content>
        </Tabs.Root>
        <aside
          aria-label="Details"
          className="flex w-68 lg:w-76 shrink-0 flex-col gap-6 overflow-y-auto border-l p-4"
        >
          <RunFacts detail={query.data} />
          <FileList files={files} onPick={showFile} />
        </aside>
      </div>
    </>
  );
}
