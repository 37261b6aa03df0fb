/** The limits and defaults that apply to every project. */
import { queryClient, useCall, useSubmit } from "@/api/queries";
import type { Settings } from "@/api/types";
import { Field } from "@/components/field";
import { Form } from "@/components/form";
import { Input } from "@/components/inputs";
import { Section } from "@/components/page";
import { SaveButton } from "@/components/save-button";
import { bind, useEdits } from "@/components/use-draft";
import { minutes, optional, seconds, wholeNumber } from "@/format/typed";
import { DefaultsFields, draftDefaults, toDefaults } from "./defaults-fields";
import { JudgeFields } from "./judge-fields";

const LIMITS = [
  ["max_agent_runs", "Agent runs at once", "The rest wait their turn."],
  ["max_shell_runs", "Shell runs at once", "Counted apart from agent runs."],
  ["api_port", "API port", "Empty: any free port. Needs a restart."],
  ["approval_minutes", "Approval wait (minutes)", "Then the request is refused."],
  ["stall_minutes", "Stall limit (minutes)", "An agent silent this long is stopped."],
  ["setup_minutes", "Setup limit (minutes)", "For setup, Run if and Stop check."],
  ["quiet_seconds", "Quiet time (seconds)", "A run waits this long after you use its thread."],
  ["context_tokens", "Context size (tokens)", "Past it, a thread goes on from a summary."],
  ["retry_seconds", "Retry wait (seconds)", "After an outage. Later waits are multiples."],
] as const;

function toDraft(settings: Settings) {
  const limits = Object.fromEntries(LIMITS.map(([key]) => [key, String(settings[key] ?? "")]));
  return {
    ...(limits as Record<(typeof LIMITS)[number][0], string>),
    ...draftDefaults(settings.defaults),
    judge_agent: settings.judge_agent ?? "",
    judge_model: settings.judge_model ?? "",
  };
}

function toSettings(draft: ReturnType<typeof toDraft>): Omit<Settings, "budget" | "prices"> {
  return {
    max_agent_runs: wholeNumber(draft.max_agent_runs, "max_agent_runs"),
    max_shell_runs: wholeNumber(draft.max_shell_runs, "max_shell_runs"),
    api_port: draft.api_port.trim() ? wholeNumber(draft.api_port, "api_port", { most: 65_535 }) : null,
    approval_minutes: minutes(draft.approval_minutes, "approval_minutes"),
    stall_minutes: minutes(draft.stall_minutes, "stall_minutes"),
    setup_minutes: minutes(draft.setup_minutes, "setup_minutes"),
    quiet_seconds: seconds(draft.quiet_seconds, "quiet_seconds"),
    context_tokens: wholeNumber(draft.context_tokens, "context_tokens"),
    retry_seconds: seconds(draft.retry_seconds, "retry_seconds"),
    judge_agent: optional(draft.judge_agent),
    judge_model: optional(draft.judge_model),
    defaults: toDefaults(draft),
  };
}

export function SettingsForm({ settings }: { settings: Settings }) {
  const form = useEdits(toDraft(settings));
  const first = useCall("agents.list", {}).data?.[0];
  const action = useSubmit(
    "settings.save",
    () => ({ settings: { ...settings, ...toSettings(form.draft) } }),
    (saved) => {
      queryClient.setQueryData(["settings.get", {}], saved);
      form.forget();
    },
  );
  return (
    <Form
      label="Settings"
      onSubmit={action.mutate}
      failure={action.error}
      buttons={<SaveButton edited={form.edited} action={action} />}
    >
      <div className="flex flex-col gap-9">
        <Section title="Limits">
          <div className="grid grid-cols-3 gap-x-3 gap-y-4">
            {LIMITS.map(([key, label, help]) => (
              <Field key={key} name={key} label={label} help={help}>
                <Input inputMode="decimal" {...bind(form, key)} />
              </Field>
            ))}
          </div>
        </Section>
        <Section
          title="Judge"
          detail="Judges Stop when, Watch for and actions under Auto, and reads the requests that Rota cannot."
        >
          <JudgeFields {...form} />
        </Section>
        <Section title="Defaults" detail="Used where neither an automation nor its project names anything.">
          <DefaultsFields form={form} unset={first ? `Default (${first.label})` : "Default"} />
        </Section>
      </div>
    </Form>
  );
}
