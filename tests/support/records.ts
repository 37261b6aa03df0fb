// The JSON that the command line promises to scripts. Written out here so that a rename fails a test.

export type Status =
  | "queued"
  | "running"
  | "waiting"
  | "succeeded"
  | "failed"
  | "blocked"
  | "cancelled"
  | "interrupted"
  | "skipped";

export interface Reason {
  code: string;
  message: string;
}

export interface Automation {
  id: string;
  name: string;
  state: "active" | "paused" | "proposed";
  stop_reason: Reason | null;
  next_run_at: string | null;
}

export interface Run {
  id: string;
  automation: string;
  trigger: string;
  status: Status;
  reason: Reason | null;
  scheduled_at: string | null;
  started_at: string | null;
  finished_at: string | null;
  slots: number;
  summary: string | null;
  changed_files: string[];
  cost_usd: number | null;
}

export const hasEnded = ({ status }: Run) => !["queued", "running", "waiting"].includes(status);
