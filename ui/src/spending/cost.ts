/** Costs in words. What is unknown is never called $0. */
import type { Forecast, Run, Used } from "@/api/types";
import { dollars } from "@/format/run";
import { count } from "@/format/words";

/** What kind of figure a run's cost is, unless it is simply the bill that the agent reported. */
export function costNote(run: Pick<Run, "cost_usd" | "cost_is_estimate" | "on_subscription">): string | null {
  if (run.cost_usd === null) return null;
  if (run.on_subscription) return run.cost_is_estimate ? "Estimated API equivalent" : "API equivalent";
  return run.cost_is_estimate ? "Estimate" : null;
}

export function spentInWords({ cost_usd, unpriced }: Pick<Used, "cost_usd" | "unpriced">): string {
  if (unpriced === 0) return dollars(cost_usd);
  return cost_usd === 0 ? "Unknown" : `At least ${dollars(cost_usd)}`;
}

export function forecastCost({ runs, cost_per_run_usd, sampled_runs, on_subscription }: Forecast): string {
  if (cost_per_run_usd === null) return "Cost unknown: no run like this has had a known cost yet.";
  const each = `${dollars(cost_per_run_usd)} a run`;
  const total = runs === null ? each : `${dollars(cost_per_run_usd * runs)}, at ${each}`;
  const label = on_subscription ? "Estimated API equivalent" : "Estimated cost";
  return `${label}: ${total}, from ${count(sampled_runs, "recent run")}.`;
}
