/** The line past which the agent knows of the thread only a summary. */
import { RefreshCw } from "lucide-react";
import { CodeBlock } from "@/components/code";
import { FoldedRow, type FoldState } from "./folded-row";

export function FreshContext({
  reason,
  summary,
  fold,
}: {
  reason: string;
  summary: string;
  fold: FoldState;
}) {
  return (
    <section aria-label="Fresh context" className="py-3">
      <div className="border-edge border-t border-dashed pt-1.5">
        <FoldedRow icon={RefreshCw} title="Continued in a fresh context, with a summary" fold={fold}>
          <CodeBlock>{summary}</CodeBlock>
        </FoldedRow>
        <p className="pl-5.5 text-faint text-xs">{reason}</p>
      </div>
    </section>
  );
}
