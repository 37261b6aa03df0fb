// Every screen with something on it, for looking over a change to the UI.
import { Repository } from "../../support/repository.ts";
import { expect, test } from "../app.ts";
import { photograph } from "./camera.ts";

const SMALLEST = { width: 760, height: 480 };
const TALL = { width: 1200, height: 1800 };

test("the first screen, the form and Settings", async ({ fake: _, app, page, repo }) => {
  await expect(app.button("Try it")).toBeVisible();
  await photograph(page, "welcome");
  await app.button("Add project").click();
  await app.field("Folder").fill("code/shop");
  await app.confirm("Add");
  await expect(app.alert).toBeVisible();
  await photograph(page, "add-project");
  await app.field("Folder").fill(repo.path);
  await app.confirm("Add");

  await app.go("New automation");
  await expect(app.region("Next runs").locator("time")).toHaveCount(5);
  await photograph(page, "form");
  await photograph(page, "form-small", SMALLEST);
  await app.choice("Weekly").click();
  await app.choice(/^Full access/).click();
  for (const fold of ["Environment", "Stopping", "Missed runs"]) await app.unfold(fold);
  await expect(app.region("Next runs")).toContainText("Monday");
  await photograph(page, "form-unfolded", TALL);

  await app.go("Settings");
  await app.button("Run checks").click();
  await expect(app.region("Diagnosis")).toContainText("OK");
  await photograph(page, "settings", TALL);
  await photograph(page, "settings-small", SMALLEST);
});

test("automations and their runs", async ({ fake, app, page, rota, world }) => {
  async function inTwoSizes(name: string) {
    await photograph(page, `${name}-small`, SMALLEST);
    await photograph(page, name);
  }
  const shop = new Repository(world, "storefront");
  fake.on(
    "README",
    { think: "Start with what the scripts do." },
    { tool: "npm run", output: "test\nbuild" },
    { write: "README.md", content: "# Storefront\n\nRun `npm test`.\n" },
    { usage: { tokens: 18_420, costUsd: 0.14 } },
    { say: "The README now names the **test** command." },
  );
  fake.on("dependencies", { say: "Two patch releases." }, { ask: { tool: "npm update vite" } });
  const weekly = { schedule: "30 7 * * 1", timezone: "America/New_York" };
  const often = { schedule: "every 1s" };
  for (const automation of [
    { name: "Mend the README", agent: "fake", prompt: "Mend the README.", permissions: "full" },
    { name: "Update dependencies", agent: "fake", prompt: "Update dependencies.", on: weekly },
    { name: "Check the backups", run: "echo The newest is 3 days old; exit 1", on: often },
  ]) {
    await rota.add(automation, shop.path);
  }
  for (let runs = 0; runs < 3; runs++) await rota.ok("run", "Mend the README", "--wait");

  await app.runNow("Update dependencies");
  await expect(app.button("Allow once")).toBeVisible();
  await photograph(page, "run-waiting");

  await app.open("Check the backups");
  await expect(app.alert).toContainText("Stopped");
  await inTwoSizes("automation-stopped");
  await app.link("Failed").first().click();
  await expect(app.transcript).toContainText("3 days old");
  await photograph(page, "run-failed");

  await app.open("Mend the README");
  await app.button("Run now").click();
  await photograph(page, "run-now");
  await app.confirm("Start run");
  await expect(app.fact("Status")).toHaveText("Succeeded");
  await app.button("npm run").click();
  await inTwoSizes("run");
  await page.getByRole("tab", { name: "Changes" }).click();
  await expect(app.region("README.md")).toBeVisible();
  await photograph(page, "run-changes");

  await app.go("Automations");
  await expect(app.rows("Active")).toHaveCount(2);
  await inTwoSizes("automations");
  await app.go("Runs");
  await expect(app.rows("Runs").first()).toBeVisible();
  await inTwoSizes("runs");
  await app.go("storefront");
  await expect(app.field("Name")).toBeVisible();
  await photograph(page, "project");
});
