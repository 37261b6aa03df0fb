/** One row of a transcript. */
import clsx from "clsx";
import { Brain, Circle, CircleCheck } from "lucide-react";
import { memo } from "react";
import type { NoteLevel, PlanStep } from "@/api/types";
import { Markdown } from "@/components/markdown";
import { Message } from "@/components/message";
import { LEVELS } from "@/components/notice";
import { plainOutput } from "@/format/terminal";
import { type Answer, Approval } from "./approval";
import { CardView } from "./cards";
import { DecisionLine } from "./decision-line";
import type { Row } from "./entries";
import { FoldedRow, type FoldState } from "./folded-row";
import { FreshContext } from "./fresh-context";
import { PersonPrompt, RunPrompt } from "./prompt";
import { ToolRow } from "./tool-call";

const SOURCES = {
  setup: "Setup",
  run_if: "Run if",
  script: "Output",
  verify: "Verify",
  stop_check: "Stop check",
};

export function EntryView({ entry, continues, fold, onAnswer }: Row & { fold: FoldState; onAnswer: Answer }) {
  const { body } = entry;
  switch (body.kind) {
    case "prompt":
      if (body.automation === null) return <PersonPrompt text={body.text} at={entry.at} />;
      return <RunPrompt {...body} automation={body.automation} entry={entry} fold={fold} />;
    case "fresh_context":
      return <FreshContext {...body} fold={fold} />;
    case "card":
      return <CardView card={body.card} entry={entry} plain={body.plain_message !== null} />;
    case "message":
      return (
        <div className="py-2">
          <Markdown text={body.text} />
        </div>
      );
    case "thought":
      return (
        <FoldedRow icon={Brain} title="Thinking" fold={fold}>
          <Markdown text={body.text} />
        </FoldedRow>
      );
    case "tool":
      return <ToolRow call={body.call} fold={fold} />;
    case "plan":
      return <Plan steps={body.steps} />;
    case "approval":
      if (body.decision || !body.deadline)
        return <DecisionLine {...body} underCall={continues} fold={fold} />;
      return <Approval {...body} deadline={body.deadline} entry={entry} onAnswer={onAnswer} />;
    case "output":
      return <Output text={body.text} heading={continues ? null : SOURCES[body.source]} />;
    case "note":
      return <Note level={body.level} text={body.text} />;
  }
}

function Plan({ steps }: { steps: PlanStep[] }) {
  return (
    <ul aria-label="Plan" className="space-y-1 py-2">
      {steps.map(({ text, done }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two steps may have the same text
        <li key={index} className={clsx("flex gap-2", done && "text-muted")}>
          {done ? (
            <CircleCheck role="img" aria-label="Done" className="mt-0.75 text-good" />
          ) : (
            <Circle role="img" aria-label="To do" className="mt-0.75 text-faint" />
          )}
          {text}
        </li>
      ))}
    </ul>
  );
}

const Output = memo(({ text, heading }: { text: string; heading: string | null }) => (
  <>
    {heading && <p className="pt-3 pb-1 font-medium text-faint text-xs">{heading}</p>}
    <pre className="wrap-anywhere whitespace-pre-wrap border-edge border-l-2 pl-3 text-xs leading-5">
      {plainOutput(text)}
    </pre>
  </>
));

function Note({ level, text }: { level: NoteLevel; text: string }) {
  const { Icon, ink } = LEVELS[level];
  return (
    <p className="wrap-anywhere flex gap-2 whitespace-pre-wrap py-1.5 text-muted">
      <Icon role="img" aria-label={level} className={clsx("mt-0.75", ink)} />
      <span>
        <Message text={plainOutput(text)} />
      </span>
    </p>
  );
}
