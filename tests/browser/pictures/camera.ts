// Saves what a page shows, in light and in dark.
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { isolation } from "../../support/isolation.ts";

export async function photograph(page: Page, name: string, size = { width: 1200, height: 780 }) {
  await page.setViewportSize(size);
  await page.mouse.move(0, 0);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const path = join(isolation().output, "pictures", `${name}-${colorScheme}.png`);
    await page.screenshot({ path, animations: "disabled" });
  }
}
