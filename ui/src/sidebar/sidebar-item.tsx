/** The rows of the sidebar. */
import { Folder, FolderGit2, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useRoute } from "wouter";
import type { Project } from "@/api/types";

type Props = { to: string; icon: LucideIcon; label: string; children?: ReactNode };

export function SidebarItem({ to, icon: Icon, label, children }: Props) {
  const [current] = useRoute(`${to}/*?`);
  return (
    <Link
      to={to}
      title={label}
      aria-current={current ? "page" : undefined}
      className="relative flex h-control shrink-0 items-center gap-2 rounded-md px-2 font-medium text-muted -outline-offset-2 hover:bg-hover aria-[current]:bg-selected aria-[current]:text-ink"
    >
      <Icon />
      <span className="rail:sr-only flex-1 truncate">{label}</span>
      {children}
    </Link>
  );
}

export function ProjectItem({ project }: { project: Project }) {
  return (
    <li>
      <SidebarItem
        to={`/projects/${project.id}`}
        icon={project.is_git ? FolderGit2 : Folder}
        label={project.name}
      />
    </li>
  );
}
