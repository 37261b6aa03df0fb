import { expect, test } from "vitest";
import type { Forecast } from "@/api/types";
import { costNote, forecastCost, spentInWords } from "./cost";

test.each([
  [1, false, false, null],
  [1, true, false, "Estimate"],
  [1, false, true, "API equivalent"],
  [1, true, true, "Estimated API equivalent"],
  [null, false, true, null],
])(
  "a cost of %s (estimate: %s, subscription: %s) is labelled %s",
  (cost_usd, cost_is_estimate, on_subscription, note) => {
    expect(costNote({ cost_usd, cost_is_estimate, on_subscription })).toBe(note);
  },
);

test("spending that is partly or wholly unknown says so", () => {
  expect(spentInWords({ cost_usd: 0, unpriced: 0 })).toBe("$0.00");
  expect(spentInWords({ cost_usd: 0, unpriced: 2 })).toBe("Unknown");
  expect(spentInWords({ cost_usd: 1.5, unpriced: 2 })).toBe("At least $1.50");
});

test("a forecast multiplies runs by a known cost, and invents none", () => {
  const known: Forecast = {
    runs: 30,
    cost_per_run_usd: 0.25,
    sampled_runs: 1,
    on_subscription: true,
    sandbox: { kind: "full_access" },
    warnings: [],
  };
  expect(forecastCost(known)).toBe("Estimated API equivalent: $7.50, at $0.25 a run, from 1 recent run.");
  expect(forecastCost({ ...known, cost_per_run_usd: null })).toMatch(/^Cost unknown[^$]*$/);
});
