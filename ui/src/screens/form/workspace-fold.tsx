/** Where a run works, and how that place is prepared. */
import type { Defaults } from "@/api/types";
import { Cards } from "@/components/choices";
import { Field, FieldError, FieldRow, useFieldFailure } from "@/components/field";
import { Fold } from "@/components/fold";
import { Checkbox, Input, TextArea } from "@/components/inputs";
import { CopyField, SetupField } from "@/components/preparation-fields";
import { bind, type Editing } from "@/components/use-draft";
import { VariablesField } from "@/components/variables-field";
import { ENVIRONMENTS } from "@/format/definition";
import type { Draft } from "./draft";

const CARDS = [
  ["auto", ENVIRONMENTS.auto, "A worktree in a git repository, else the folder itself."],
  ["worktree", ENVIRONMENTS.worktree, "A separate copy of the project. Your checkout is untouched."],
  ["local", ENVIRONMENTS.local, "The project's own folder. Runs edit your files directly."],
] as const;

export function WorkspaceFold({ form, layers }: { form: Editing<Draft>; layers: Defaults[] }) {
  const { draft, change } = form;
  const failure = useFieldFailure("environment");
  const hasWorktree = draft.environment !== "local";
  const copy = layers.find((layer) => layer.copy)?.copy?.join("\n");
  const setup = layers.find((layer) => layer.setup)?.setup;
  const forAnyPlace = (
    <>
      <Field
        label="Writable paths"
        name="writable"
        help="More places that the sandbox lets it write. One on each line, starting with / or ~/."
      >
        <TextArea mono rows={2} {...bind(form, "writable")} />
      </Field>
      <VariablesField pairs={draft.env} onChange={(env) => change({ env })} />
    </>
  );
  if (draft.mode === "heartbeat") {
    return (
      <Fold title="Environment" summary="Its thread's">
        <p className="text-muted">A heartbeat works where its thread does.</p>
        {forAnyPlace}
      </Fold>
    );
  }
  return (
    <Fold title="Environment" summary={ENVIRONMENTS[draft.environment]}>
      <Cards label="Environment" options={CARDS} {...bind(form, "environment")} />
      {failure && <FieldError failure={failure} />}
      <FieldRow>
        {hasWorktree && (
          <Field label="Base" name="base" help="A branch, tag or commit. It is fetched first.">
            <Input placeholder="The default branch" {...bind(form, "base")} />
          </Field>
        )}
        <Field label="Working folder" name="workdir" help="Relative to the project.">
          <Input placeholder="The project's root" {...bind(form, "workdir")} />
        </Field>
      </FieldRow>
      <FieldRow>
        {hasWorktree && (
          <CopyField
            inherited={draft.copyNothing ? null : copy}
            value={draft.copy}
            onChange={(text) => change({ copy: text, copyNothing: false })}
          />
        )}
        <SetupField local={!hasWorktree} inherited={hasWorktree ? setup : null} {...bind(form, "setup")} />
      </FieldRow>
      {hasWorktree && !draft.copy && (copy || draft.copyNothing) && (
        <Checkbox
          label="Copy no files, whatever the defaults say"
          checked={draft.copyNothing}
          onChange={(copyNothing) => change({ copyNothing })}
        />
      )}
      {forAnyPlace}
    </Fold>
  );
}
