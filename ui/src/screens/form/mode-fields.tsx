/** The thread in which each run takes its turn. */
import { useCall, useThread } from "@/api/queries";
import { Cards } from "@/components/choices";
import { Field } from "@/components/field";
import { Select } from "@/components/inputs";
import { Section } from "@/components/page";
import type { Editing } from "@/components/use-draft";
import { MODES } from "@/format/definition";
import type { Draft } from "./draft";

const CARDS = [
  ["standalone", MODES.standalone, "A fresh thread for each run."],
  ["dedicated", MODES.dedicated, "Every run continues one thread of its own."],
  ["heartbeat", MODES.heartbeat, "Every run continues a thread that you choose."],
] as const;

/** A heartbeat takes these from its thread. */
const INHERITED = { agent: "", model: "", options: {} };

export function ModeFields({ draft, change }: Editing<Draft>) {
  return (
    <Section title="Mode">
      <Cards
        label="Mode"
        options={CARDS}
        value={draft.mode}
        onChange={(mode) => change({ mode, ...(mode === "heartbeat" && INHERITED) })}
      />
      {draft.mode === "heartbeat" && <ThreadField draft={draft} change={change} />}
    </Section>
  );
}

function ThreadField({ draft, change }: Editing<Draft>) {
  const listed = useCall("threads.list", {}).data ?? [];
  const chosen = useThread(draft.thread);
  const options = listed
    .filter(({ project_id }) => project_id === draft.project)
    .map(({ id, title }) => [id, title] as const);
  const help =
    options.length > 0 || chosen
      ? "Runs take its agent and workspace. They wait until it is idle and you have been quiet there."
      : "This project has no thread yet. Start one from the sidebar; this form keeps what you wrote.";
  const unlisted = draft.thread && !options.some(([id]) => id === draft.thread);
  return (
    <Field label="Thread" name="thread" help={help}>
      <Select
        options={[
          unlisted ? [draft.thread, chosen?.title ?? "A deleted thread"] : ["", "Choose a thread"],
          ...options,
        ]}
        value={draft.thread}
        onChange={(thread) => change({ thread, ...INHERITED })}
      />
    </Field>
  );
}
