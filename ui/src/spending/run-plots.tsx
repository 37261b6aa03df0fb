/** The cost and the duration of an automation's latest runs, a bar for each. */
import clsx from "clsx";
import { Link } from "wouter";
import { useCall } from "@/api/queries";
import type { Run } from "@/api/types";
import { Unloaded } from "@/components/page";
import { STATUSES } from "@/components/status";
import { Time } from "@/components/time";
import { dollars } from "@/format/run";
import { duration, fullTime } from "@/format/time";
import { costNote } from "./cost";

const LATEST_RUNS = 60;

/** A null `value` is unknown. */
type Bar = { run: Run; at: string; value: number | null; note?: string | null };

export function RunPlots({ automation }: { automation: string }) {
  const query = useCall("runs.list", { automation, limit: LATEST_RUNS });
  if (!query.data) return <Unloaded query={query} />;
  const durations = query.data.toReversed().flatMap((run): Bar[] => {
    const { started_at: at, finished_at: end } = run;
    return at && end ? [{ run, at, value: Date.parse(end) - Date.parse(at) }] : [];
  });
  if (durations.length === 0)
    return <p className="text-faint">Cost and duration are plotted once a run has ended.</p>;
  const costs = durations.map((bar) => ({ ...bar, value: bar.run.cost_usd, note: costNote(bar.run) }));
  const canCost = costs.some(({ run, value }) => run.agent !== null || value !== null);
  return (
    <div className="flex gap-3">
      {canCost && <Plot title="Cost per run" bars={costs} inWords={dollars} />}
      <Plot title="Duration per run" bars={durations} inWords={duration} />
    </div>
  );
}

function Plot({ title, bars, inWords }: { title: string; bars: Bar[]; inWords: (value: number) => string }) {
  const known = bars.flatMap(({ value }) => value ?? []);
  const highest = Math.max(...known);
  const legend = [
    bars.some(({ run, value }) => value !== null && run.status !== "succeeded") && "Amber: did not succeed",
    known.length < bars.length && "Dashed: unknown",
    ...new Set(bars.map(({ note }) => note && `Includes: ${note}`)),
  ];
  return (
    <section
      aria-label={title}
      className="flex min-w-0 flex-1 flex-col gap-1.5 rounded-lg border px-3.5 py-3"
    >
      <div className="flex justify-between gap-3 text-faint text-xs">
        <h3 className="font-medium">{title}</h3>
        <p>{known.length > 0 ? `Highest: ${inWords(highest)}` : "Unknown"}</p>
      </div>
      <div className="flex h-28 gap-0.5 border-edge border-b">
        {bars.map(({ run, at, value, note }) => {
          const label = [
            value === null ? "Unknown" : inWords(value),
            note,
            STATUSES[run.status].word,
            fullTime(new Date(at)),
          ]
            .filter(Boolean)
            .join(" · ");
          const ink = run.status === "succeeded" ? "bg-accent" : "bg-warn";
          return (
            <Link
              key={run.id}
              to={`/runs/${run.id}`}
              title={label}
              aria-label={label}
              className="flex max-w-8 flex-1 items-end hover:bg-hover"
            >
              <span
                className={clsx(
                  "min-h-0.5 w-full rounded-t-xs",
                  value === null ? "border border-faint border-b-0 border-dashed" : ink,
                )}
                style={{ height: value === null ? "0.625rem" : `${(100 * value) / (highest || 1)}%` }}
              />
            </Link>
          );
        })}
      </div>
      <p className="text-faint text-xs">
        From: {bars[0] && <Time at={bars[0].at} />}
        {legend.map((words) => words && ` · ${words}`)}
      </p>
    </section>
  );
}
