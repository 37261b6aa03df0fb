/** The saved versions of a memory, each with what it changed. */
import { GitCommitHorizontal, Undo2 } from "lucide-react";
import { useState } from "react";
import { useAction } from "@/api/queries";
import type { MemoryVersion } from "@/api/types";
import { Button, LinkButton } from "@/components/button";
import { FailureNotice } from "@/components/notice";
import { Section } from "@/components/page";
import { Time } from "@/components/time";
import { FoldedRow } from "@/transcript/folded-row";
import { MemoryPatch } from "./memory-patch";

type Props = { automation: string; versions: MemoryVersion[]; readOnly: boolean };

export function MemoryHistory({ automation, versions, readOnly }: Props) {
  return (
    <Section title="History" detail="Rolling back makes a new version, so nothing is lost.">
      <ol className="divide-y rounded-lg border">
        {versions.map((version, index) => (
          <Version
            key={version.id}
            automation={automation}
            version={version}
            restorable={!readOnly && index > 0}
          />
        ))}
      </ol>
    </Section>
  );
}

type VersionProps = { automation: string; version: MemoryVersion; restorable: boolean };

function Version({ automation, version: { id, at, description, run_id }, restorable }: VersionProps) {
  const [open, setOpen] = useState(false);
  const restore = useAction("memory.restore", () => setOpen(false));
  const state = (
    <span className="shrink-0 text-faint text-xs">
      <Time at={at} />
    </span>
  );
  return (
    <li className="px-3 py-1">
      <FoldedRow
        icon={GitCommitHorizontal}
        title={description}
        state={state}
        fold={{ open, toggle: () => setOpen(!open) }}
      >
        <div className="flex flex-col gap-2 text-ink">
          <MemoryPatch automation={automation} version={id} />
          <FailureNotice failure={restore.error} />
          <div className="flex justify-end gap-1 empty:hidden">
            {run_id && (
              <LinkButton look="quiet" to={`/runs/${run_id}`}>
                Open run
              </LinkButton>
            )}
            {restorable && (
              <Button
                icon={Undo2}
                busy={restore.isPending}
                onClick={() => restore.mutate({ automation, version: id })}
              >
                Roll back to this
              </Button>
            )}
          </div>
        </div>
      </FoldedRow>
    </li>
  );
}
