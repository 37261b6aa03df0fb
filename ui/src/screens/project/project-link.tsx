/** A project's name, leading to its page. */
import { Link } from "wouter";
import { useCall } from "@/api/queries";

export function ProjectLink({ id }: { id: string }) {
  const projects = useCall("projects.list", {}).data;
  const project = projects?.find((each) => each.id === id);
  if (!project) return projects && <span className="text-faint">Removed</span>;
  return (
    <Link to={`/projects/${id}`} className="rounded hover:underline">
      {project.name}
    </Link>
  );
}
