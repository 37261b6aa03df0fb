/** A box about one automation: what has happened to it, and what can be done. */
import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Failure } from "@/api/failure";
import { FailureNotice } from "./notice";

type Props = {
  icon: LucideIcon;
  /** What has happened. It also names the card. */
  label: string;
  title?: ReactNode;
  /** It waits for the person. */
  urgent?: boolean;
  failure?: Failure | null;
  note?: ReactNode;
  buttons?: ReactNode;
  children?: ReactNode;
};

export function Card({ icon: Icon, label, title, urgent, failure = null, note, buttons, children }: Props) {
  return (
    <section
      aria-label={label}
      className={clsx(
        "@container flex flex-col gap-3 rounded-lg border p-3.5",
        urgent ? "border-accent/55 ring-3 ring-accent/8" : "border-edge",
      )}
    >
      <div className="flex gap-2">
        <Icon className={clsx("mt-0.75", urgent ? "text-link" : "text-faint")} />
        <p className="shrink-0 text-muted">{label}</p>
        <p className="wrap-anywhere font-semibold">{title}</p>
      </div>
      {children}
      <FailureNotice failure={failure} />
      {(note || buttons) && (
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p className="mr-auto text-muted text-xs">{note}</p>
          {buttons}
        </div>
      )}
    </section>
  );
}
