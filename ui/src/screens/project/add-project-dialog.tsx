/** Adds a folder as a project. */
import { useMutation } from "@tanstack/react-query";
import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { Failure } from "@/api/failure";
import { queryClient, useSubmit } from "@/api/queries";
import { pickFolder } from "@/api/transport";
import type { Project } from "@/api/types";
import { Button } from "@/components/button";
import { Dialog } from "@/components/dialog";
import { Field } from "@/components/field";
import { Input } from "@/components/inputs";
import { FailureNotice } from "@/components/notice";
import { folderPath } from "@/format/typed";

type Props = { onAdded?: (project: Project) => void; onClose: () => void };

export function AddProjectDialog({ onAdded, onClose }: Props) {
  const [path, setPath] = useState("");
  const action = useSubmit(
    "projects.add",
    () => ({ path: folderPath(path, "path") }),
    async (project) => {
      await queryClient.invalidateQueries({ queryKey: ["projects.list"] });
      onClose();
      onAdded?.(project);
    },
  );
  const picking = useMutation({
    mutationFn: async () => pickFolder?.(),
    onSuccess: (picked) => picked && setPath(picked),
  });
  return (
    <Dialog
      title="Add a project"
      detail="In a git repository, runs get worktrees of their own. In any other folder they work in place."
      verb="Add"
      action={action}
      onSubmit={action.mutate}
      onClose={onClose}
    >
      <Field label="Folder" name="path">
        <div className="flex items-center gap-2">
          <Input mono placeholder="~/code/my-project" value={path} onChange={setPath} />
          {pickFolder && (
            <Button icon={FolderOpen} busy={picking.isPending} onClick={() => picking.mutate()}>
              Browse
            </Button>
          )}
        </div>
      </Field>
      <FailureNotice failure={picking.error && Failure.from(picking.error)} />
    </Dialog>
  );
}
