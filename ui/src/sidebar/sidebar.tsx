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
    <nav aria-label="Main" className="flex w-sidebar shrink-0 select-none flex-col gap-px p-2">
      <div className="mb-1 flex h-bar shrink-0 items-center gap-2 px-1.5 font-semibold">
        <img src={icon} alt="" className="size-5" />
        Rota
      </div>
      <SidebarItem to="/new" icon={SquarePen} label="New automation" />
      <SidebarItem to="/automations" icon={Repeat} label="Automations" />
      <SidebarItem to="/runs" icon={History} label="Runs">
        {waiting ? <Badge warn>{`${waiting} waiting`}</Badge> : null}
      </SidebarItem>
      <Projects />
      <SidebarItem to="/settings" icon={Settings} label="Settings" />
    </nav>
  );
}

function Projects() {
  const projects = useCall("projects.list", {}).data;
  const [adding, setAdding] = useState(false);
  return (
    <>
      <div className="mt-4 flex items-center justify-between pl-2">
        <h2 className="font-medium text-faint text-xs">Projects</h2>
        <Button look="quiet" icon={Plus} aria-label="Add project" onClick={() => setAdding(true)} />
      </div>
      <ul className="flex min-h-0 flex-1 flex-col gap-px overflow-y-auto">
        {projects?.map((project) => (
          <ProjectItem key={project.id} project={project} />
        ))}
        {projects?.length === 0 && <li className="px-2 text-faint text-xs">Add a folder to begin.</li>}
      </ul>
      {adding && <AddProjectDialog onClose={() => setAdding(false)} />}
    </>
  );
}
