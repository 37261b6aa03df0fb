/** Allows a request, and saves the rules that allow its like from now on. */
import { useState } from "react";
import { useAction } from "@/api/queries";
import type { EntryId, PermissionRule, ToolCall } from "@/api/types";
import { CodeBlock } from "@/components/code";
import { Dialog } from "@/components/dialog";
import { Field } from "@/components/field";
import { Input } from "@/components/inputs";
import { SUBJECTS } from "@/rules/rule-words";

type Props = { run: string; entry: EntryId; call: ToolCall; offers: PermissionRule[]; onClose: () => void };

export function AlwaysDialog({ run, entry, call, offers, onClose }: Props) {
  const [rules, setRules] = useState(offers);
  const action = useAction("runs.answer", onClose);
  const isOne = rules.length === 1;
  return (
    <Dialog
      title="Always allow this for this automation"
      detail="It holds for no other automation and no chat. You can remove it on the automation's page, under Rules."
      verb="Save and allow"
      action={action}
      onSubmit={() => action.mutate({ run, entry, allow: true, always: rules })}
      onClose={onClose}
    >
      <CodeBlock>{call.command ?? call.title}</CodeBlock>
      {rules.map((rule, index) => {
        const { label, help } = SUBJECTS[rule.subject];
        return (
          <Field
            // biome-ignore lint/suspicious/noArrayIndexKey: the rules never move
            key={index}
            label={isOne ? label : `${label} ${index + 1}`}
            // A refusal does not say which of several patterns it means.
            name={isOne ? "pattern" : undefined}
            help={help}
          >
            <Input
              mono
              value={rule.pattern}
              onChange={(pattern) => setRules(rules.with(index, { ...rule, pattern }))}
            />
          </Field>
        );
      })}
    </Dialog>
  );
}
