/** What can be done with a thread. */
import { HeartPulse, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { useAction } from "@/api/queries";
import type { Thread } from "@/api/types";
import { Button, LinkButton } from "@/components/button";
import { Cautions } from "@/components/cautions";
import { Dialog } from "@/components/dialog";
import { Field } from "@/components/field";
import { Input } from "@/components/inputs";
import { useContinuers } from "./activity-line";

export function ThreadActions({ thread }: { thread: Thread }) {
  const [dialog, setDialog] = useState<"rename" | "delete" | null>(null);
  const close = () => setDialog(null);
  return (
    <>
      <Button look="quiet" icon={Trash2} onClick={() => setDialog("delete")}>
        Delete
      </Button>
      <Button look="quiet" icon={Pencil} onClick={() => setDialog("rename")}>
        Rename
      </Button>
      {thread.agent && (
        <LinkButton to={`/threads/${thread.id}/heartbeat`} icon={HeartPulse}>
          Add a heartbeat
        </LinkButton>
      )}
      {dialog === "rename" && <RenameDialog thread={thread} onClose={close} />}
      {dialog === "delete" && <DeleteDialog thread={thread} onClose={close} />}
    </>
  );
}

type Props = { thread: Thread; onClose: () => void };

function RenameDialog({ thread, onClose }: Props) {
  const [title, setTitle] = useState(thread.title);
  const action = useAction("threads.rename", onClose);
  return (
    <Dialog
      title="Rename this thread"
      detail="The sidebar lists it under this title."
      verb="Rename"
      action={action}
      onSubmit={() => action.mutate({ thread: thread.id, title })}
      onClose={onClose}
    >
      <Field label="Title" name="title">
        <Input value={title} onChange={setTitle} />
      </Field>
    </Dialog>
  );
}

function DeleteDialog({ thread, onClose }: Props) {
  const [, navigate] = useLocation();
  const action = useAction("threads.delete", () => navigate(`/projects/${thread.project_id}`));
  const active = useContinuers(thread.id).filter(({ state }) => state === "active");
  return (
    <Dialog
      danger
      title={`Delete “${thread.title}”?`}
      detail="Its messages are erased for good. Its runs stay readable under Runs."
      verb="Delete"
      action={action}
      onSubmit={() => action.mutate({ thread: thread.id })}
      onClose={onClose}
    >
      <Cautions
        label="These automations continue it, and will pause"
        sentences={active.map(({ name }) => `“${name}”`)}
      />
    </Dialog>
  );
}
