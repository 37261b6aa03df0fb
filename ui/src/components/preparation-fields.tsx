/** How a fresh worktree is made ready. Automations, projects and Settings all ask this. */
import { Field, FieldRow } from "./field";
import { TextArea } from "./inputs";
import { bind, type Editing } from "./use-draft";

type Props = Editing<{ setup: string; copy: string }> & {
  /** What applies while a field is empty. */
  inherited?: { setup?: string | null; copy?: string | null };
};

export function PreparationFields({ inherited, ...form }: Props) {
  return (
    <FieldRow>
      <Field label="Files to copy" name="copy" help="Ignored files, such as .env. One on each line.">
        <TextArea mono rows={2} placeholder={inherited?.copy ?? ""} {...bind(form, "copy")} />
      </Field>
      <Field label="Setup script" name="setup" help="Runs first in each new worktree, such as npm ci.">
        <TextArea mono rows={2} placeholder={inherited?.setup ?? ""} {...bind(form, "setup")} />
      </Field>
    </FieldRow>
  );
}
