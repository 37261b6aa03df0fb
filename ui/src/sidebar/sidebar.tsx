/** The window's navigation. */
import { Bell, History, Plus, Repeat, Settings, SquarePen } from "lucide-react";
import { useState } from "react";
import { useCall } from "@/api/queries";
import { Button } from "@/components/button";
import { AddProjectDialog } from "@/screens/project/add-project-dialog";
import icon from "../../../icons/icon.svg";
import { ProjectItem } from "./project-item";
import { SidebarItem, Tally } from "./sidebar-item";

export function Sidebar() {
  const automations = useCall("automations.list", {}).data;
  const notices = useCall("notices.list", {}).data;
  const proposed = automations?.filter(({ proposal_id }) => proposal_id);
  const waiting = automations?.filter(({ recent_runs }) =>
    recent_runs.some((run) => run.status === "waiting"),
  );
  return (
    <nav aria-label="Main" className="flex rail:w-11.5 w-sidebar shrink-0 select-none flex-col gap-px p-2">
      <div className="mb-1 flex h-bar shrink-0 items-center gap-2 px-1.25 font-semibold">
        <img src={icon} alt="" className="size-5" />
        <span className="rail:hidden">Rota</span>
      </div>
      <SidebarItem to="/new" icon={SquarePen} label="New automation" />
      <SidebarItem to="/automations" icon={Repeat} label="Automations">
        <Tally amount={proposed?.length} word="new" />
      </SidebarItem>
      <SidebarItem to="/runs" icon={History} label="Runs">
        <Tally amount={waiting?.length} word="waiting" />
      </SidebarItem>
      <SidebarItem to="/notices" icon={Bell} label="Notices">
        <Tally amount={notices?.length} word="new" />
      </SidebarItem>
      <Projects />
      <SidebarItem to="/settings" icon={Settings} label="Settings" />
    </nav>
  );
}

function Projects() {
  const threads = useCall("threads.list", {}).data ?? [];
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
          <ProjectItem
            key={project.id}
            project={project}
            threads={threads.filter(({ project_id }) => project_id === project.id)}
          />
        ))}
        {projects?.length === 0 && (
          <li className="rail:hidden px-2 text-faint text-xs">Add a folder to begin.</li>
        )}
      </ul>
      {adding && <AddProjectDialog onClose={() => setAdding(false)} />}
    </>
  );
}
