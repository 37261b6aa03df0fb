/** A run's status: always a word and an icon, never colour alone. */
import clsx from "clsx";
import {
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleSlash,
  CircleStop,
  CircleX,
  Hand,
  LoaderCircle,
  type LucideIcon,
  ZapOff,
} from "lucide-react";
import type { RunStatus } from "@/api/types";

export type Mark = { word: string; Icon: LucideIcon; ink: string };

export const STATUSES: Record<RunStatus, Mark> = {
  queued: { word: "Queued", Icon: CircleDashed, ink: "text-faint" },
  running: { word: "Running", Icon: LoaderCircle, ink: "text-link motion-safe:animate-spin" },
  waiting: { word: "Waiting", Icon: Hand, ink: "text-warn" },
  succeeded: { word: "Succeeded", Icon: CircleCheck, ink: "text-good" },
  failed: { word: "Failed", Icon: CircleX, ink: "text-bad" },
  blocked: { word: "Blocked", Icon: CircleSlash, ink: "text-warn" },
  cancelled: { word: "Cancelled", Icon: CircleStop, ink: "text-faint" },
  interrupted: { word: "Interrupted", Icon: ZapOff, ink: "text-warn" },
  skipped: { word: "Skipped", Icon: CircleMinus, ink: "text-faint" },
};

export function isUnfinished(status: RunStatus): boolean {
  return status === "queued" || status === "running" || status === "waiting";
}

export function Status({ status }: { status: RunStatus }) {
  return <Marked {...STATUSES[status]} />;
}

export function Marked({ word, Icon, ink }: Mark) {
  return (
    <span className="flex shrink-0 items-center gap-1.5">
      <Icon className={ink} />
      {word}
    </span>
  );
}

export function Badge({ warn, children }: { warn?: boolean; children: string }) {
  const look = warn ? "bg-warn/12 text-warn" : "bg-selected text-muted";
  return <span className={clsx("shrink-0 rounded px-1.5 font-medium text-xs", look)}>{children}</span>;
}
