/** The run's `verify`: its command, and for each try the output and the commit that it checked. */
import { CircleCheck, CircleX } from "lucide-react";
import type { RunDetail } from "@/api/types";
import { Code, CodeBlock } from "@/components/code";
import { Message } from "@/components/message";
import { Scroller, Section } from "@/components/page";
import { isUnfinished, Marked } from "@/components/status";
import { plainOutput } from "@/format/terminal";

const PASSED = { word: "Passed", Icon: CircleCheck, ink: "text-good" };
const FAILED = { word: "Failed", Icon: CircleX, ink: "text-bad" };
const TRIES = ["First try", "Second try"];

/** What the run's result rests on. */
export function Evidence({ detail: { run, definition } }: { detail: RunDetail }) {
  if (run.verified !== null) return <Marked {...(run.verified ? PASSED : FAILED)} />;
  if (definition.verify !== null) return isUnfinished(run.status) ? "Not run yet" : "It did not run";
  return "None: the result is the agent's own word";
}

export function Verifications({ command, detail }: { command: string; detail: RunDetail }) {
  const { verifications } = detail;
  return (
    <Scroller>
      <div className="flex flex-col gap-6 p-gutter">
        <Section title="Command">
          <CodeBlock>{command}</CodeBlock>
        </Section>
        {verifications.length === 0 && (
          <p className="text-faint">
            <Evidence detail={detail} />.
          </p>
        )}
        {verifications.map(({ passed, ending, output, commit }, index) => {
          const title = (verifications.length > 1 && TRIES[index]) || "Result";
          return (
            <Section key={title} title={title} action={<Marked {...(passed ? PASSED : FAILED)} />}>
              <p className="wrap-anywhere text-muted">
                <Message text={ending} />{" "}
                {commit ? (
                  <>
                    It checked commit <Code>{commit}</Code>.
                  </>
                ) : (
                  "Changes are not tracked here, so it checked the folder as it was."
                )}
              </p>
              {output.trim() ? (
                <CodeBlock>{plainOutput(output)}</CodeBlock>
              ) : (
                <p className="text-faint">It printed nothing.</p>
              )}
            </Section>
          );
        })}
      </div>
    </Scroller>
  );
}
