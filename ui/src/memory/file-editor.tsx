/** Writes a file of a memory. */
import { Failure } from "@/api/failure";
import { useSubmit } from "@/api/queries";
import type { MemoryFile } from "@/api/types";
import { Dialog } from "@/components/dialog";
import { Field } from "@/components/field";
import { Input, TextArea } from "@/components/inputs";
import { bind, useDraft } from "@/components/use-draft";

/** `path` is null for a new file. `version` is the one that the edit began from. */
export type Edit = { path: string | null; text: string; version: string | null };

type Props = { automation: string; edit: Edit; files: MemoryFile[]; onClose: () => void };

export function FileEditor({ automation, edit, files, onClose }: Props) {
  const form = useDraft({ path: "", text: edit.text });

  function newPath() {
    const path = form.draft.path.trim();
    if (!path) throw Failure.invalid("path", "Name the file.");
    if (files.some((file) => file.path === path))
      throw Failure.invalid("path", `There is already a file named ${path}.`);
    return path;
  }
  const action = useSubmit(
    "memory.write",
    () => ({ automation, path: edit.path ?? newPath(), text: form.draft.text, based_on: edit.version }),
    onClose,
  );
  return (
    <Dialog
      title={edit.path ?? "Add a file"}
      detail="The next run finds it in its memory. Earlier versions stay in the history."
      verb="Save"
      action={action}
      onSubmit={action.mutate}
      onClose={onClose}
    >
      {edit.path === null && (
        <Field label="File name" name="path">
          <Input mono placeholder="notes.md" {...bind(form, "path")} />
        </Field>
      )}
      <Field label="Text" name="text">
        <TextArea mono rows={12} {...bind(form, "text")} />
      </Field>
    </Dialog>
  );
}
