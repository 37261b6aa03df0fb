/** A thread before its first message, which is what creates it. */
import { FolderX, MessageSquare } from "lucide-react";
import { useRef, useState } from "react";
import { useCall } from "@/api/queries";
import { call } from "@/api/transport";
import type { Project, Thread } from "@/api/types";
import { Select } from "@/components/inputs";
import { Empty, TitleBar, Unloaded } from "@/components/page";
import { Composer, type Written } from "@/composer/composer";
import { moveChoices } from "@/composer/unsent";
import { useChoices } from "@/composer/use-choices";
import { draftToOpen } from "./landing";
import { useArrival } from "./use-arrival";

const WORKSPACES = [
  ["worktree", "Worktree"],
  ["local", "Local checkout"],
] as const;

const WHERE = {
  worktree: "It works in a worktree, so your checkout is untouched.",
  local: "It works in the project's own folder, and edits your files directly.",
};

export function NewThreadScreen({ project: id }: { project: string }) {
  const projects = useCall("projects.list", {});
  if (!projects.data) return <Unloaded query={projects} />;
  const project = projects.data.find((each) => each.id === id);
  if (project) return <NewThread project={project} />;
  return (
    <Empty
      icon={FolderX}
      title="This project is not on the list"
      detail="Add its folder again from the sidebar."
    />
  );
}

function NewThread({ project }: { project: Project }) {
  const arrive = useArrival();
  const choosing = useChoices(project.id);
  const [environment, setEnvironment] = useState<keyof typeof WHERE>(project.is_git ? "worktree" : "local");
  // A refused message leaves an empty thread, which serves for the next try.
  const made = useRef<Partial<Record<typeof environment, Thread>>>({});

  async function send(written: Written) {
    made.current[environment] ??= await call("threads.create", { project: project.id, environment });
    const thread = made.current[environment].id;
    const sent = await call("threads.send", { thread, choices: choosing.choices, ...written });
    moveChoices(project.id, thread);
    arrive(draftToOpen(sent) ?? `/threads/${thread}`);
  }
  const workspace = (
    <Select
      bare
      aria-label="Workspace"
      disabled={!project.is_git}
      options={project.is_git ? WORKSPACES : [["local", "Local"]]}
      value={environment}
      onChange={setEnvironment}
    />
  );
  return (
    <>
      <TitleBar title="New thread" parent={{ to: `/projects/${project.id}`, title: project.name }} />
      <div className="grid min-h-0 flex-1 items-center overflow-y-auto">
        <Empty
          icon={MessageSquare}
          title={`Work with an agent in ${project.name}`}
          detail={WHERE[environment]}
        />
      </div>
      <Composer place={project.id} choosing={choosing} workspace={workspace} onSend={send} />
    </>
  );
}
