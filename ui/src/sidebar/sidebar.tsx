/** The window's navigation. */
import { History, Plus, Repeat, Settings, SquarePen } from "lucide-react";
import { useState } from "react";
import { useCall } from "@/api/queries";
import { Button } from "@/components/button";
import { Badge } from "@/components/status";
import { AddProjectDialog } from "@/screens/project/add-project-dialog";
import icon from "../../../icons/icon.svg";
import { ProjectItem, SidebarItem } from "./sidebar-item";

export function Sidebar() {
  const waiting = useCall("automations.list", {}).data?.filter(({ recent_runs }) =>
    recent_runs.some((run) => run.status === "waiting"),
  ).length;
  return (
    <nav aria-label="Main" className="flex rail:w-11.5 w-sidebar shrink-0 select-none flex-col gap-px p-2">
      <div className="mb-1 flex h-bar shrink-0 items-center gap-2 px-1.25 font-semibold">
        <img src={icon} alt="" className="size-5" />
        <span className="rail:hidden">Rota</span>
      </div>
      <SidebarItem to="/new" icon={SquarePen} label="New automation" />
      <SidebarItem to="/automations" icon={Repeat} label="Automations" />
      <SidebarItem to="/runs" icon={History} label="Runs">
        {waiting ? <Waiting runs={waiting} /> : null}
      </SidebarItem>
      <Projects />
      <SidebarItem to="/settings" icon={Settings} label="Settings" />
    </nav>
  );
}

function Waiting({ runs }: { runs: number }) {
  return (
    <>
      <span className="rail:sr-only flex">
        <Badge warn>{`${runs} waiting`}</Badge>
      </span>
      <span className="absolute top-0.5 right-0.5 rail:block hidden size-2 rounded-full bg-warn" />
    </>
  );
}

function Projects() {
  const projects = useCall("projects.list", {}).data;
  const [adding, setAdding] = useState(false);
  return (
    <>
      <div className="mt-4 flex items-center justify-between pl-2 rail:pl-px">
        <h2 className="rail:sr-only font-medium text-faint text-xs">Projects</h2>
        <Button look="quiet" icon={Plus} aria-label="Add project" onClick={() => setAdding(true)} />
      </div>
      <ul className="flex min-h-0 flex-1 flex-col gap-px overflow-y-auto">
        {projects?.map((project) => (
          <ProjectItem key={project.id} project={project} />
        ))}
        {projects?.length === 0 && (
          <li className="rail:hidden px-2 text-faint text-xs">Add a folder to begin.</li>
        )}
      </ul>
      {adding && <AddProjectDialog onClose={() => setAdding(false)} />}
    </>
  );
}
