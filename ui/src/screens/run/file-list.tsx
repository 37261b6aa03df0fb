/** The files that a run changed, in brief. */
import { FileDiff, FileMinus, FilePlus, FileSymlink } from "lucide-react";
import type { ChangedFile } from "@/api/types";
import { sentence } from "@/format/words";

const MOST_LISTED = 100;
const ICONS = { added: FilePlus, modified: FileDiff, deleted: FileMinus, renamed: FileSymlink };

export function FileLine({ file: { path, old_path, kind, added, removed, binary } }: { file: ChangedFile }) {
  const Icon = ICONS[kind];
  return (
    <>
      <Icon role="img" aria-label={sentence(kind)} className="text-faint" />
      <span className="min-w-0 flex-1 truncate text-left" title={`${sentence(kind)}: ${path}`}>
        {old_path ? `${old_path} → ${path}` : path}
      </span>
      {binary && <span className="text-faint text-xs">Binary</span>}
      {added > 0 && <span className="text-good text-xs tabular-nums">+{added}</span>}
      {removed > 0 && <span className="text-bad text-xs tabular-nums">−{removed}</span>}
    </>
  );
}

export function FileList({ files, onPick }: { files: ChangedFile[]; onPick: (path: string) => void }) {
  if (files.length === 0) return null;
  return (
    <section aria-label="Changed files">
      <h2 className="mb-1 font-medium text-faint text-xs">Changed files</h2>
      <ul className="-mx-2">
        {files.slice(0, MOST_LISTED).map((file) => (
          <li key={file.path}>
            <button
              type="button"
              className="flex h-7 w-full items-center gap-2 rounded-md px-2 hover:bg-hover"
              onClick={() => onPick(file.path)}
            >
              <FileLine file={file} />
            </button>
          </li>
        ))}
      </ul>
      {files.length > MOST_LISTED && (
        <p className="text-faint text-xs">
          And {(files.length - MOST_LISTED).toLocaleString()} more, under Changes.
        </p>
      )}
    </section>
  );
}
