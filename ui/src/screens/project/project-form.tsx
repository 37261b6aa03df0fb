/** A project's name, defaults and budget. */
import { queryClient, useCall, useSubmit } from "@/api/queries";
import type { Project } from "@/api/types";
import { Field, FieldRow } from "@/components/field";
import { Form } from "@/components/form";
import { Input } from "@/components/inputs";
import { Section } from "@/components/page";
import { SaveButton } from "@/components/save-button";
import { bind, useEdits } from "@/components/use-draft";
import { DefaultsFields, draftDefaults, toDefaults } from "@/screens/settings/defaults-fields";
import { BudgetFields } from "@/spending/cap-fields";
import { draftBudget, toBudget } from "@/spending/caps";
import { SpendingView } from "@/spending/spending-view";

export function ProjectForm({ project }: { project: Project }) {
  const form = useEdits({
    name: project.name,
    ...draftDefaults(project.defaults),
    ...draftBudget(project.budget),
  });
  const inherited = useCall("settings.get", {}).data?.defaults;
  const action = useSubmit(
    "projects.update",
    () => ({
      project: project.id,
      name: form.draft.name,
      defaults: toDefaults(form.draft),
      budget: toBudget(form.draft),
    }),
    () => queryClient.invalidateQueries({ queryKey: ["projects.list"] }).then(form.forget),
  );
  const kind = project.is_git
    ? "A git repository."
    : "Not a git repository, so runs work in the folder itself.";
  return (
    <Form
      label="Project"
      onSubmit={action.mutate}
      failure={action.error}
      buttons={<SaveButton edited={form.edited} action={action} />}
    >
      <Section title="Project">
        <FieldRow>
          <Field label="Name" name="name">
            <Input {...bind(form, "name")} />
          </Field>
          <Field label="Folder" help={kind}>
            <p className="wrap-anywhere py-1.5 font-mono text-xs">{project.path}</p>
          </Field>
        </FieldRow>
      </Section>
      <Section title="Defaults" detail="For this project's automations, where they name nothing themselves.">
        <DefaultsFields form={form} unset="As in Settings" inherited={inherited} />
      </Section>
      <Section title="Budget" detail="For all of this project's automations together.">
        <SpendingView scope={{ kind: "project", project: project.id }} budget={project.budget} />
        <BudgetFields form={form} />
      </Section>
    </Form>
  );
}
