/** Checks what Rota depends on, as `rota doctor` does. */
import { CircleCheck, CircleX, Stethoscope, TriangleAlert } from "lucide-react";
import { useAction, useCall } from "@/api/queries";
import type { Health } from "@/api/types";
import { Button } from "@/components/button";
import { Code } from "@/components/code";
import { Fact, Facts } from "@/components/facts";
import { Message } from "@/components/message";
import { FailureNotice } from "@/components/notice";
import { Section } from "@/components/page";
import { type Mark, Marked } from "@/components/status";
import { sentence } from "@/format/words";

const HEALTH: Record<Health, Mark> = {
  ok: { word: "OK", Icon: CircleCheck, ink: "text-good" },
  warning: { word: "Warning", Icon: TriangleAlert, ink: "text-warn" },
  problem: { word: "Problem", Icon: CircleX, ink: "text-bad" },
};

export function Diagnosis() {
  const host = useCall("host.get", {}).data;
  const diagnosis = useAction("host.diagnose");
  const start = (
    <Button icon={Stethoscope} busy={diagnosis.isPending} onClick={() => diagnosis.mutate({})}>
      Run checks
    </Button>
  );
  return (
    <Section
      title="Diagnosis"
      detail="Checks git, the time zone rules and each installed agent."
      action={start}
    >
      <FailureNotice failure={diagnosis.error} />
      {diagnosis.data && (
        <ul className="divide-y rounded-lg border">
          {diagnosis.data.map(({ subject, health, detail, remedy }) => (
            <li
              key={subject + detail}
              className="grid grid-cols-[7rem_5.5rem_minmax(0,1fr)] items-start gap-2 px-3.5 py-2"
            >
              <span className="truncate font-medium">{sentence(subject)}</span>
              <Marked {...HEALTH[health]} />
              <div className="wrap-anywhere text-muted">
                <Message text={detail} />
                {remedy && (
                  <p className="text-faint mt-0.5 text-xs">
                    <Message text={remedy} />
                  </p>
                )}
              </div>
            </li>
          ))}
        </ul>
      )}
      <Facts>
        <Fact name="Version">{host?.version}</Fact>
        <Fact name="Data folder">{host && <Code>{host.data_folder}</Code>}</Fact>
      </Facts>
    </Section>
  );
}
