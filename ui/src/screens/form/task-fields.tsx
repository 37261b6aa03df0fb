/** What the automation is called, where it works and what it does. */
import { FolderPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCall } from "@/api/queries";
import { Button } from "@/components/button";
import { Segments } from "@/components/choices";
import { Field, FieldRow } from "@/components/field";
import { Input, Select } from "@/components/inputs";
import { bind, type Editing } from "@/components/use-draft";
import { AddProjectDialog } from "@/screens/project/add-project-dialog";
import { type Draft, suggestedName } from "./draft";
import { PromptBox } from "./prompt-box";

const KINDS = [
  ["prompt", "Agent prompt"],
  ["script", "Shell script"],
] as const;

const TEXTS = {
  prompt: {
    label: "Prompt",
    placeholder: "Find the flakiest test and fix it. Say what you changed, and why.",
    help: "Type # to pick a connection. Settings holds your connections and secrets.",
  },
  script: {
    label: "Script",
    placeholder: "npm audit fix",
    help: "It runs with no approval asked. Any exit status but 0 is a failure.",
  },
};

type Props = { form: Editing<Draft>; fixedProject: boolean; children: ReactNode };

export function TaskFields({ form, fixedProject, children }: Props) {
  const { kind, text } = form.draft;
  return (
    <div className="flex flex-col gap-4">
      <FieldRow>
        <Field label="Name" name="name">
          <Input placeholder={suggestedName(text) || "Taken from the first line"} {...bind(form, "name")} />
        </Field>
        <ProjectField form={form} fixed={fixedProject} />
      </FieldRow>
      <Segments label="Kind of task" options={KINDS} {...bind(form, "kind")} />
      <Field label={TEXTS[kind].label} name="task" help={TEXTS[kind].help}>
        <PromptBox
          isScript={kind === "script"}
          placeholder={TEXTS[kind].placeholder}
          {...bind(form, "text")}
        />
      </Field>
      {children}
    </div>
  );
}

function ProjectField({ form, fixed }: { form: Editing<Draft>; fixed: boolean }) {
  const projects = useCall("projects.list", {}).data ?? [];
  const [adding, setAdding] = useState(false);
  const options = projects.map(({ id, name }) => [id, name] as const);
  return (
    <>
      <Field label="Project" name="project">
        <div className="flex items-center gap-1 *:first:flex-1">
          <Select
            disabled={fixed}
            options={form.draft.project ? options : [["", "None yet"], ...options]}
            value={form.draft.project}
            onChange={(project) => form.change({ project, thread: "" })}
          />
          {!fixed && (
            <Button
              look="quiet"
              icon={FolderPlus}
              aria-label="Add a folder"
              onClick={() => setAdding(true)}
            />
          )}
        </div>
      </Field>
      {adding && (
        <AddProjectDialog
          onAdded={({ id }) => form.change({ project: id, thread: "" })}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}
