// Measures the host and prints the figures. Only the measuring is asserted, never the speed.
import { readdirSync, readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "../support/fixtures.ts";
import { hasEnded } from "../support/records.ts";
import type { Rota } from "../support/rota.ts";

const IDLE_MINUTES = 3;
const IDLE_AUTOMATIONS = 100;
/** Spare threads end ten seconds after their last job. */
const SETTLE_MS = 15_000;
const SAMPLE_MS = 100;
const RUNS = 40;
const LARGE_REPOSITORY = 5000;

function report(figures: string): void {
  console.log(`${test.info().title}: ${figures} (load average ${loadavg()[0]?.toFixed(1)})`);
}

/** How often the threads of a process have gone to sleep. */
function sleeps(pid: number | undefined): number {
  return readdirSync(`/proc/${pid}/task`)
    .map((thread) => readFileSync(`/proc/${pid}/task/${thread}/status`, "utf8"))
    .reduce(
      (sum, status) => sum + Number(/^voluntary_ctxt_switches:\s+(\d+)/m.exec(status)?.[1]),
      0,
    );
}

/** From each due time to the script's first command, which reads the clock. */
async function measureStarts(rota: Rota, project: string): Promise<void> {
  const on = { schedule: "every 1s" };
  const run = "echo $EPOCHREALTIME";
  await rota.add({ name: "clock", on, run, environment: "local", "max-runs": RUNS }, project);
  // Asking for the runs meanwhile would compete with them.
  await sleep((RUNS + 1) * 1000);
  await expect
    .poll(async () => (await rota.runs("clock")).filter((run) => run.started_at && hasEnded(run)))
    .toHaveLength(RUNS);

  const delays = (await rota.runs("clock"))
    .filter(({ status }) => status === "succeeded")
    .map(({ summary, scheduled_at }) => Number(summary) * 1000 - Date.parse(scheduled_at ?? ""))
    .sort((a, b) => a - b);
  expect(delays.filter((delay) => delay >= 0)).toHaveLength(RUNS);
  const rank = (share: number) => `${delays[Math.ceil(share * RUNS) - 1]?.toFixed(0)} ms`;
  report(`median ${rank(0.5)}, 95th percentile ${rank(0.95)}, worst ${rank(1)}`);
}

test.describe("speed", { tag: "@bench" }, () => {
  test(`idle with ${IDLE_AUTOMATIONS} automations`, async ({ rota, host }) => {
    for (let index = 0; index < IDLE_AUTOMATIONS; index++) {
      await rota.add({ name: `idle ${index}`, on: { schedule: "every 24h" }, run: "true" });
    }
    await sleep(SETTLE_MS);

    const first = sleeps(host.process.pid);
    const end = performance.now() + IDLE_MINUTES * 60_000;
    let [last, wakeUps] = [first, 0];
    while (performance.now() < end) {
      await sleep(SAMPLE_MS);
      const now = sleeps(host.process.pid);
      if (now !== last) wakeUps++;
      last = now;
    }
    expect(last, "the scheduler wakes at least once a minute").toBeGreaterThan(first);
    const perMinute = (count: number) => (count / IDLE_MINUTES).toFixed(1);
    report(
      `${perMinute(wakeUps)} wake-ups and ${perMinute(last - first)} context switches a minute`,
    );
  });

  test("start in a plain folder", ({ rota, world, host: _ }) => measureStarts(rota, world.home));

  test("start in a repository of one file", ({ rota, repo, host: _ }) =>
    measureStarts(rota, repo.path));

  test(`start in a repository of ${LARGE_REPOSITORY} files`, ({ rota, repo, host: _ }) => {
    const file = (_: unknown, index: number) => [`${index % 100}/${index}.txt`, `${index}\n`];
    const files = Object.fromEntries(Array.from({ length: LARGE_REPOSITORY }, file));
    repo.commit(files, "Write many files");
    return measureStarts(rota, repo.path);
  });
});
