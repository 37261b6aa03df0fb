/** How a workspace is made ready. Automations, projects and Settings all ask this. */
import { Field } from "./field";
import { TextArea } from "./inputs";

type Props = {
  value: string;
  onChange: (value: string) => void;
  /** What applies while the field is empty. */
  inherited?: string | null;
};

export function CopyField({ inherited, ...bound }: Props) {
  return (
    <Field label="Files to copy" name="copy" help="Ignored files, such as .env. One on each line.">
      <TextArea mono rows={2} placeholder={inherited ?? ""} {...bound} />
    </Field>
  );
}

export function SetupField({ inherited, local, ...bound }: Props & { local?: boolean }) {
  const help = `Runs first in ${local ? "the project's folder" : "each new worktree"}, such as npm ci.`;
  return (
    <Field label="Setup script" name="setup" help={help}>
      <TextArea mono rows={2} placeholder={inherited ?? ""} {...bound} />
    </Field>
  );
}
