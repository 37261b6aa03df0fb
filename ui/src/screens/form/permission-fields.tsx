/** What a run may do without asking, and whether a sandbox holds it to that. */
import type { Sandboxing } from "@/api/types";
import { Cards, Segments } from "@/components/choices";
import { Notice } from "@/components/notice";
import { Section } from "@/components/page";
import { bind, type Editing } from "@/components/use-draft";
import { IF_UNSURE, LEVELS, PERMISSIONS } from "@/format/definition";
import { NoSandbox } from "@/sandbox/no-sandbox";
import type { Draft } from "./draft";

const DETAILS = {
  prompt: {
    "read-only": "It inspects and reports. Every write is refused.",
    ask: "It may read. Anything else waits for you, and is refused if you do not answer.",
    auto: "It may read, and edit its own worktree. A separate model call judges the rest.",
    full: "It does anything without asking, with no rules and no sandbox.",
  },
  script: {
    "read-only": "The sandbox keeps it from writing to its workspace.",
    ask: "The same as Auto: a script is approved by being saved.",
    auto: "The sandbox lets it write to its workspace.",
    full: "It runs as you, with no sandbox.",
  },
};

const UNSURE_OPTIONS = [
  ["refuse", IF_UNSURE.refuse],
  ["ask", IF_UNSURE.ask],
] as const;

const UNSURE = "If the judge does not allow a request";

export function PermissionFields({
  form,
  sandbox,
}: {
  form: Editing<Draft>;
  sandbox: Sandboxing | undefined;
}) {
  const { kind, permissions } = form.draft;
  return (
    <Section
      title="Permissions"
      detail={kind === "script" ? "For a script, the level decides only its sandbox." : undefined}
    >
      <Cards
        label="Permissions"
        options={LEVELS.map((level) => [level, PERMISSIONS[level], DETAILS[kind][level]] as const)}
        value={permissions}
        onChange={(level) => form.change({ permissions: level, levelFollowsPlace: false })}
      />
      {kind === "prompt" && permissions === "auto" && (
        <div className="flex items-center gap-3">
          <p className="text-muted">{UNSURE}</p>
          <Segments label={UNSURE} options={UNSURE_OPTIONS} {...bind(form, "if_unsure")} />
        </div>
      )}
      {permissions === "full" ? (
        <Notice
          level="warning"
          title={`The ${kind === "prompt" ? "agent" : "script"} can do anything that you can, while nobody watches`}
        >
          It can run any command, change files outside the project and use the network. A worktree does not
          confine it.
        </Notice>
      ) : (
        <NoSandbox sandbox={sandbox} title="No sandbox is available, so runs will not be confined" />
      )}
    </Section>
  );
}
