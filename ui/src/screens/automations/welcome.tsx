/** The first screen: the steps to a first run. */
import { Check, FolderPlus, SquarePen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCall } from "@/api/queries";
import { Button, LinkButton } from "@/components/button";
import { AddProjectDialog } from "@/screens/project/add-project-dialog";
import { Example } from "./example";

export function Welcome() {
  const projects = useCall("projects.list", {}).data;
  const [adding, setAdding] = useState(false);
  if (!projects) return null;
  const hasProject = projects.length > 0;
  return (
    <div className="mx-auto flex max-w-xl flex-col gap-6 px-gutter py-[9vh]">
      <div>
        <h2 className="font-semibold text-xl tracking-tight">Put your agents on a schedule</h2>
        <p className="mt-1 text-muted">
          Each run works in a fresh git worktree, so your checkout stays as you left it. Come back to what it
          said and the files that it changed.
        </p>
      </div>
      <ol className="divide-y rounded-lg border">
        <Step
          mark={hasProject ? <Check role="img" aria-label="Done" className="text-good" /> : 1}
          title="Add a project"
          detail={
            hasProject ? projects.map(({ name }) => name).join(", ") : "A git repository on this computer."
          }
        >
          <Button look={hasProject ? "plain" : "primary"} icon={FolderPlus} onClick={() => setAdding(true)}>
            {hasProject ? "Add another" : "Add a folder"}
          </Button>
        </Step>
        <Step mark={2} title="Write an automation" detail="A prompt or a shell script, and when to run it.">
          <LinkButton to="/new" look={hasProject ? "primary" : "plain"} icon={SquarePen}>
            Write one
          </LinkButton>
        </Step>
      </ol>
      <Example project={projects.find(({ is_git }) => is_git)} />
      {adding && <AddProjectDialog onClose={() => setAdding(false)} />}
    </div>
  );
}

type StepProps = { mark: ReactNode; title: string; detail: string; children: ReactNode };

function Step({ mark, title, detail, children }: StepProps) {
  return (
    <li className="flex items-center gap-3 p-3.5">
      <span className="grid size-6 shrink-0 place-items-center rounded-full bg-selected font-medium text-muted text-xs">
        {mark}
      </span>
      <div className="min-w-0 flex-1">
        <p className="font-medium">{title}</p>
        <p className="truncate text-muted">{detail}</p>
      </div>
      {children}
    </li>
  );
}
