/** The form that makes or changes an automation: the common fields first, the rest folded. */
import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { useLocation } from "wouter";
import { Failure } from "@/api/failure";
import { queryClient, useCall, useProject } from "@/api/queries";
import { call } from "@/api/transport";
import { Button } from "@/components/button";
import { Form } from "@/components/form";
import { Column, Scroller, Section } from "@/components/page";
import { type Editing, useDraft } from "@/components/use-draft";
import { ScheduleFields } from "@/schedule/schedule-fields";
import { AgentFields } from "./agent-fields";
import { type Draft, toDefinition } from "./draft";
import { MissedFold, StoppingFold } from "./policy-folds";
import { TaskFields } from "./task-fields";
import { WorkspaceFold } from "./workspace-fold";

type Props = {
  initial: Draft;
  /** Where Cancel leads. */
  back: string;
  /** The automation to change. With none, a new one is made. */
  automation?: string;
  /** Told of every change, and given null once the draft is saved or given up. */
  onDraft?: (draft: Draft | null) => void;
};

async function save(draft: Draft, automation: string | undefined) {
  if (!draft.project) throw Failure.invalid("project", "Add the project that it should work in.");
  if (!draft.text.trim()) throw Failure.invalid("task", "Write what each run should do.");
  const definition = toDefinition(draft);
  return automation
    ? call("automations.update", { automation, definition })
    : call("automations.create", { project: draft.project, definition });
}

export function AutomationForm({ initial, back, automation, onDraft }: Props) {
  const [, navigate] = useLocation();
  const { draft, change } = useDraft(initial);
  const layers = [useProject(draft.project)?.defaults, useCall("settings.get", {}).data?.defaults].filter(
    (layer) => layer !== undefined,
  );
  useEffect(() => onDraft?.(draft), [draft, onDraft]);

  function leave(to: string) {
    onDraft?.(null);
    navigate(to);
  }
  const saving = useMutation({
    mutationFn: () => save(draft, automation),
    onSuccess(saved) {
      queryClient.setQueryData(["automations.get", { automation: saved.id }], saved);
      leave(`/automations/${saved.id}`);
    },
  });
  const form: Editing<Draft> = {
    draft,
    change(part) {
      // A refusal is about what was sent, which this no longer is.
      if (saving.isError) saving.reset();
      change(part);
    },
  };

  const buttons = (
    <>
      {automation && <p className="mr-auto text-faint text-xs">Changes apply to later runs only.</p>}
      <Button onClick={() => leave(back)}>Cancel</Button>
      <Button type="submit" look="primary" busy={saving.isPending}>
        {automation ? "Save changes" : "Create automation"}
      </Button>
    </>
  );
  return (
    <Scroller>
      <Column>
        <Form pinned label="Automation" onSubmit={saving.mutate} failure={saving.error} buttons={buttons}>
          <div className="flex flex-col gap-8">
            <TaskFields form={form} fixedProject={automation !== undefined} />
            <Section title="Schedule">
              <ScheduleFields
                automation={automation}
                draft={draft.schedule}
                change={(part) => form.change({ schedule: { ...draft.schedule, ...part } })}
              />
            </Section>
            {draft.kind === "prompt" && <AgentFields form={form} layers={layers} />}
            <div className="divide-y rounded-lg border">
              <WorkspaceFold form={form} layers={layers} />
              <StoppingFold {...form} />
              {!draft.schedule.manual && <MissedFold {...form} />}
            </div>
          </div>
        </Form>
      </Column>
    </Scroller>
  );
}
