/** One file of a memory, which unfolds to show its text. */
import { useQuery } from "@tanstack/react-query";
import { FileText, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction } from "@/api/queries";
import { call } from "@/api/transport";
import type { MemoryFile } from "@/api/types";
import { Button } from "@/components/button";
import { CodeBlock } from "@/components/code";
import { FailureNotice } from "@/components/notice";
import { size } from "@/format/words";
import { FoldedRow } from "@/transcript/folded-row";
import type { Edit } from "./file-editor";

type Props = {
  automation: string;
  file: MemoryFile;
  version: string | null;
  startsOpen: boolean;
  /** Null where nothing may change. */
  onEdit: ((edit: Edit) => void) | null;
};

export function FileRow({ automation, file: { path, bytes }, version, startsOpen, onEdit }: Props) {
  const [open, setOpen] = useState(startsOpen);
  const remove = useAction("memory.write");
  const { data: text, error } = useQuery({
    queryKey: ["memory.read", { automation, path }, version],
    queryFn: () => call("memory.read", { automation, path }),
    enabled: open,
  });
  const state = <span className="shrink-0 text-faint text-xs">{size(bytes)}</span>;
  return (
    <li aria-label={path} className="px-3 py-1">
      <FoldedRow icon={FileText} title={path} state={state} fold={{ open, toggle: () => setOpen(!open) }}>
        <div className="flex flex-col gap-2 text-ink">
          {text && <CodeBlock>{text}</CodeBlock>}
          <FailureNotice failure={remove.error ?? error} />
          {onEdit && (
            <div className="flex justify-end gap-1">
              <Button
                look="quiet"
                icon={Trash2}
                busy={remove.isPending}
                onClick={() => remove.mutate({ automation, path, text: null, based_on: version })}
              >
                Delete file
              </Button>
              {text !== undefined && (
                <Button icon={Pencil} onClick={() => onEdit({ path, text, version })}>
                  Edit file
                </Button>
              )}
            </div>
          )}
        </div>
      </FoldedRow>
    </li>
  );
}
