/** Caps on a run, and budgets for a day and a month: as they are typed, and in words. */
import type { Budget, Caps, Defaults } from "@/api/types";
import { dollars } from "@/format/run";
import { countCap, dollarCap } from "@/format/typed";
import { count } from "@/format/words";

export const PERIODS = [
  ["daily", "a day"],
  ["monthly", "a month"],
] as const;

export const MEASURES = [
  ["runs", "Runs"],
  ["tokens", "Tokens"],
  ["cost_usd", "Dollars"],
] as const;

export type RunCaps = Pick<Defaults, "max_turns" | "max_tokens" | "max_cost_usd">;
export type RunCapsDraft = Record<keyof RunCaps, string>;
export type BudgetDraft = Record<`${keyof Budget}_${keyof Caps}`, string>;

export const NO_RUN_CAPS: RunCaps = { max_turns: null, max_tokens: null, max_cost_usd: null };

const NO_CAPS: Caps = { runs: null, tokens: null, cost_usd: null };
export const NO_BUDGET: Budget = { daily: NO_CAPS, monthly: NO_CAPS };

export function draftRunCaps({ max_turns, max_tokens, max_cost_usd }: RunCaps): RunCapsDraft {
  return {
    max_turns: String(max_turns ?? ""),
    max_tokens: String(max_tokens ?? ""),
    max_cost_usd: String(max_cost_usd ?? ""),
  };
}

export function toRunCaps(draft: RunCapsDraft): RunCaps {
  return {
    max_turns: countCap(draft.max_turns, "max_turns"),
    max_tokens: countCap(draft.max_tokens, "max_tokens"),
    max_cost_usd: dollarCap(draft.max_cost_usd, "max_cost_usd"),
  };
}

/** The first of `layers` that sets a cap decides it. */
export function firstCaps(layers: RunCaps[]): RunCaps {
  const first = (key: keyof RunCaps) => layers.find((layer) => layer[key] !== null)?.[key] ?? null;
  return {
    max_turns: first("max_turns"),
    max_tokens: first("max_tokens"),
    max_cost_usd: first("max_cost_usd"),
  };
}

export function draftBudget(budget: Budget): BudgetDraft {
  const entries = PERIODS.flatMap(([period]) =>
    MEASURES.map(([measure]) => [`${period}_${measure}`, String(budget[period][measure] ?? "")]),
  );
  return Object.fromEntries(entries);
}

export function toBudget(draft: BudgetDraft): Budget {
  const caps = (period: keyof Budget): Caps => ({
    runs: countCap(draft[`${period}_runs`], `${period}_runs`),
    tokens: countCap(draft[`${period}_tokens`], `${period}_tokens`),
    cost_usd: dollarCap(draft[`${period}_cost_usd`], `${period}_cost_usd`),
  });
  return { daily: caps("daily"), monthly: caps("monthly") };
}

function amounts(noun: string, units: number | null, tokens: number | null, cost: number | null): string {
  return [units && count(units, noun), tokens && count(tokens, "token"), cost && dollars(cost)]
    .filter(Boolean)
    .join(", ");
}

/** Empty where there is none. */
export function runCapsInWords({ max_turns, max_tokens, max_cost_usd }: RunCaps): string {
  return amounts("turn", max_turns, max_tokens, max_cost_usd);
}

/** Empty where there is none. */
export function budgetInWords(budget: Budget): string {
  return PERIODS.flatMap(([period, words]) => {
    const { runs, tokens, cost_usd } = budget[period];
    const caps = amounts("run", runs, tokens, cost_usd);
    return caps ? [`${caps} ${words}`] : [];
  }).join("; ");
}
