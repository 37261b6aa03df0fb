/** A project in the sidebar, above its most recent threads. */
import { Ellipsis, Folder, FolderGit2, MessageSquare, MessageSquarePlus, Repeat } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import type { Project, Thread } from "@/api/types";
import { Button } from "@/components/button";
import { ACTIVITIES } from "@/screens/thread/activity-line";
import { SidebarItem } from "./sidebar-item";

const THREADS_AT_FIRST = 6;

export function ProjectItem({ project, threads }: { project: Project; threads: Thread[] }) {
  const [location, navigate] = useLocation();
  const [limit, setLimit] = useState(THREADS_AT_FIRST);
  const shown = threads.filter(
    ({ id, activity }, index) => index < limit || activity !== "idle" || location === `/threads/${id}`,
  );
  const hidden = threads.length - shown.length;
  return (
    <li>
      <div className="flex rail:flex-col rail:items-stretch items-center *:first:min-w-0 not-rail:*:first:flex-1">
        <SidebarItem
          to={`/projects/${project.id}`}
          icon={project.is_git ? FolderGit2 : Folder}
          label={project.name}
        />
        <Button
          look="quiet"
          icon={MessageSquarePlus}
          aria-label={`New thread in ${project.name}`}
          onClick={() => navigate(`/new-thread/${project.id}`)}
        />
      </div>
      <ul
        aria-label={`Threads of ${project.name}`}
        className="mt-px mb-1.5 ml-3.5 rail:ml-0 flex flex-col gap-px border-edge border-l rail:border-l-0 pl-1.5 rail:pl-0 empty:hidden"
      >
        {shown.map((thread) => (
          <ThreadItem key={thread.id} thread={thread} />
        ))}
        {hidden > 0 && (
          <li>
            <button
              type="button"
              className="flex h-7 w-full items-center gap-2 rounded-md px-2 text-faint text-xs hover:bg-hover"
              onClick={() => setLimit(limit * 5)}
            >
              <Ellipsis />
              <span className="rail:sr-only">{hidden.toLocaleString()} more</span>
            </button>
          </li>
        )}
      </ul>
    </li>
  );
}

function ThreadItem({ thread: { id, title, automation_id, activity } }: { thread: Thread }) {
  const mark = ACTIVITIES[activity];
  return (
    <li className="*:font-normal">
      <SidebarItem to={`/threads/${id}`} icon={automation_id ? Repeat : MessageSquare} label={title}>
        {mark && (
          <span className="rail:absolute top-0 right-0 rail:scale-75">
            <mark.Icon role="img" aria-label={mark.word} className={mark.ink} />
          </span>
        )}
      </SidebarItem>
    </li>
  );
}
