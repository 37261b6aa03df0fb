/** Adds a rule. */
import { Plus } from "lucide-react";
import { useSubmit } from "@/api/queries";
import type { Effect, PermissionRule, Scope, Subject } from "@/api/types";
import { Button } from "@/components/button";
import { Field } from "@/components/field";
import { Form } from "@/components/form";
import { Input, Select } from "@/components/inputs";
import { bind, useDraft } from "@/components/use-draft";
import { EFFECTS, SUBJECTS } from "./rule-words";

const EFFECT_OPTIONS = Object.entries(EFFECTS) as [Effect, string][];
const SUBJECT_OPTIONS = Object.entries(SUBJECTS).map(
  ([subject, { noun }]) => [subject as Subject, noun] as const,
);

export function RuleForm({ scope }: { scope: Scope }) {
  const form = useDraft<PermissionRule>({ effect: "allow", subject: "command", pattern: "" });
  const action = useSubmit(
    "rules.add",
    () => ({ scope, rule: form.draft }),
    () => form.change({ pattern: "" }),
  );
  const { label, example, help } = SUBJECTS[form.draft.subject];
  return (
    <Form label="New rule" onSubmit={action.mutate} failure={action.error}>
      <div className="grid grid-cols-[6rem_7.5rem_minmax(0,1fr)_auto] items-start gap-3">
        <Field label="Effect">
          <Select options={EFFECT_OPTIONS} {...bind(form, "effect")} />
        </Field>
        <Field label="Subject">
          <Select options={SUBJECT_OPTIONS} {...bind(form, "subject")} />
        </Field>
        <Field label={label} name="pattern" help={help}>
          <Input mono placeholder={example} {...bind(form, "pattern")} />
        </Field>
        <div className="pt-6.25">
          <Button type="submit" icon={Plus} busy={action.isPending}>
            Add rule
          </Button>
        </div>
      </div>
    </Form>
  );
}
