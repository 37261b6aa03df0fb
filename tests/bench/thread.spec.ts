// Measures a long thread in Chromium and prints the figures. Only the measuring is asserted.
import { loadavg } from "node:os";
import type { Locator } from "@playwright/test";
import { BROWSER, expect, test } from "../browser/app.ts";
import { LONG_THREAD, makeLongThread } from "../browser/long-thread.ts";

const MESSAGES = 10_000;
const OPENINGS = 15;
/** Lets the window finish starting, which is not what is measured. */
const SETTLE_MS = 500;
const FRAMES = 600;
/** 6,000 pixels a second: a hard flick. */
const PIXELS_A_FRAME = 100;

test.use(BROWSER);

function report(what: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const rank = (share: number) => `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)} ms`;
  const load = `load average ${loadavg()[0]?.toFixed(1)}`;
  console.log(
    `${what}: median ${rank(0.5)}, 95th percentile ${rank(0.95)}, worst ${rank(1)} (${load})`,
  );
}

/** From the click until the frame that shows the last message has been drawn. */
function timeOpening(link: Locator): Promise<number> {
  return link.evaluate(async (element: HTMLElement, last) => {
    const shown = () => {
      const log = document.querySelector("[role=log]");
      const row = [...(log?.querySelectorAll("[data-index]") ?? [])].at(-1);
      return (
        log &&
        row?.textContent.includes(last) &&
        row.getBoundingClientRect().bottom <= log.getBoundingClientRect().bottom
      );
    };
    const start = performance.now();
    element.click();
    while (!shown()) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, `Message ${MESSAGES}.`);
}

/** The time between frames, while scrolling up (-1) or down (1). */
function timeFrames(log: Locator, direction: number): Promise<number[]> {
  return log.evaluate(
    async (element, { frames, step }) => {
      const stamps: number[] = [];
      while (stamps.length <= frames) {
        // Between frames, which is when a wheel's steps arrive.
        await new Promise((resolve) => setTimeout(resolve));
        element.scrollBy(0, step);
        stamps.push(await new Promise(requestAnimationFrame));
      }
      return stamps.slice(1).map((stamp, index) => stamp - Number(stamps[index]));
    },
    { frames: FRAMES, step: direction * PIXELS_A_FRAME },
  );
}

test("a thread of 10,000 messages", async ({ fake: _, project, app, page, host, world }) => {
  await makeLongThread(host, world, project, MESSAGES);
  await host.api("agents.check", { agent: "fake" });
  for (const cold of [true, false]) {
    const openings: number[] = [];
    while (openings.length < OPENINGS) {
      await app.go("Runs");
      if (cold) await page.reload();
      await expect(page.getByText("Nothing has run yet")).toBeVisible();
      await page.waitForTimeout(SETTLE_MS);
      openings.push(await timeOpening(app.link(LONG_THREAD)));
    }
    report(cold ? "opening, as the window's first thread" : "opening again", openings);
  }

  report("frames, scrolling up as pages load", await timeFrames(app.transcript, -1));
  const top = Number(/Message (\d+)/.exec(await app.transcript.innerText())?.[1]);
  expect(top).toBeLessThan(MESSAGES - 400);

  await expect(async () => {
    await app.transcript.evaluate((log) => log.scrollTo({ top: 0 }));
    await expect(page.getByText("Message 1.")).toBeInViewport({ timeout: 200 });
  }).toPass({ intervals: [0] });
  report("frames, scrolling down with every page loaded", await timeFrames(app.transcript, 1));
});
