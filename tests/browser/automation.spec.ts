// An automation's page and its actions.
import { expect, test } from "./app.ts";

const FAR_OFF = { schedule: "DTSTART:20900101T090000Z RRULE:FREQ=DAILY" };

test("Pause and Resume move it between the groups, and Run now works while paused", async ({
  app,
  page,
  rota,
}) => {
  await rota.add({ name: "Tidy", run: "echo Tidied", on: FAR_OFF });
  await app.open("Tidy");
  await app.button("Pause").click();
  await expect(app.button("Resume")).toBeVisible();
  await expect(app.fact("Next run")).toBeHidden();

  await app.runNow("Tidy");
  await expect(app.fact("Status")).toHaveText("Succeeded");
  await app.go("Automations");
  await expect(app.rows("Paused")).toHaveText([/Tidy.*Succeeded/]);
  await expect(page.getByRole("table")).toHaveCount(1);

  await app.open("Tidy");
  await app.button("Resume").click();
  await expect(app.fact("Next run")).toHaveText("Sun, 1 Jan 2090 09:00");
  await app.go("Automations");
  await expect(app.rows("Active")).toHaveText([/Tidy.*1 Jan 2090 09:00/]);
});

test("Run now gives context to that run alone", async ({ fake, app, rota }) => {
  fake.on("", { say: "Done." });
  await rota.add({ name: "Tidy", agent: "fake", prompt: "Tidy up" });
  await app.open("Tidy");
  await app.button("Run now").click();
  await app.field("Context (optional)").fill("Start with the attic");
  await app.confirm("Start run");
  await expect(app.fact("Status")).toHaveText("Succeeded");
  await expect(app.fact("Context")).toHaveText("Start with the attic");
  expect(fake.log("prompt")[0]?.text).toContain("Start with the attic");

  await app.open("Tidy");
  await expect(app.region("Prompt").getByRole("paragraph")).toHaveText("Tidy up");
});

test("Run now during a run is refused", async ({ app, rota }) => {
  await rota.add({ name: "Slow", run: "sleep 600" });
  await rota.ok("run", "Slow");
  await app.runNow("Slow");
  await expect(app.alert).toContainText("Wait for that run to end, or cancel it.");
  expect(await rota.runs("Slow")).toHaveLength(1);
});

test("Run now on a one-shot asks whether it replaces the scheduled run", async ({
  app,
  host,
  rota,
}) => {
  const { id } = await rota.add({ name: "Launch", run: "true" });
  const { definition } = await rota.json<{ definition: object }>("show", id);
  const schedule = { rules: [{ kind: "once", at: "2090-01-01T09:00" }], zone: "UTC", ends: null };
  await host.api("automations.update", { automation: id, definition: { ...definition, schedule } });
  await app.open("Launch");
  await expect(app.fact("Next run")).toHaveText("Sun, 1 Jan 2090 09:00");

  await app.runNow("Launch");
  await expect(app.fact("Status")).toHaveText("Succeeded");
  expect((await rota.show(id)).next_run_at).toBe("2090-01-01T09:00:00Z");

  await app.open("Launch");
  await app.button("Run now").click();
  await app.choice(/^Replace it/).click();
  await app.confirm("Start run");
  await expect(app.fact("Status")).toHaveText("Succeeded");
  expect(await rota.show(id)).toMatchObject({ next_run_at: null, stop_reason: { code: "ended" } });

  await app.open("Launch");
  await app.button("Resume").click();
  await app.confirm("Set a new date");
  await expect(app.field("Date and time")).toBeVisible();
});

test("three failures stop it, and only Resume starts it again", async ({
  app,
  page,
  rota,
  world,
}) => {
  await rota.add({
    name: "Check",
    run: "test -e ~/mended",
    environment: "local",
    on: { schedule: "every 1s" },
  });
  await app.open("Check");
  await expect(app.alert).toContainText("Stopped after 3 consecutive failed runs");
  await expect(app.link("Failed")).toHaveCount(3);

  await app.link("Edit").click();
  await app.unfold("Stopping");
  await app.field("On failure").selectOption("5");
  await app.button("Save changes").click();
  await expect(app.fact("On failure")).toHaveText("Stop after 5 failures in a row · 3 so far");
  await expect(app.alert).toContainText("Stopped after 3 consecutive failed runs");

  world.write("home/mended", "");
  await app.button("Resume").click();
  await expect(page.getByRole("link", { name: "Succeeded" }).first()).toBeVisible();
  await expect(app.alert).toBeHidden();
});

test("Edit changes later runs, Duplicate makes another, and Delete leaves the history", async ({
  app,
  page,
  rota,
}) => {
  await rota.add({ name: "Greet", run: "echo Hello", on: FAR_OFF });
  await rota.ok("run", "Greet", "--wait");
  await app.open("Greet");
  await app.link("Edit").click();
  await app.field("Script").fill("echo Goodbye");
  await app.button("Save changes").click();
  await expect(app.region("Script")).toContainText("echo Goodbye");
  await rota.ok("run", "Greet", "--wait");
  await expect(app.rows("Runs")).toContainText(["Goodbye", "Hello"]);

  await app.link("Duplicate").click();
  await app.button("Create automation").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Greet copy");
  await expect(app.region("Script")).toContainText("echo Goodbye");
  await expect(page.getByText("No runs yet")).toBeVisible();

  await app.open("Greet");
  await app.button("Delete").click();
  await app.confirm("Delete");
  await expect(app.rows("Active")).toHaveText([/Greet copy/]);
  await app.go("Runs");
  await app.rows("Runs").filter({ hasText: "Hello" }).click();
  await expect(app.transcript).toContainText("Hello");
  await app.link("Greet").click();
  await expect(page.getByText("Its history stays readable.")).toBeVisible();
  await expect(app.button("Run now")).toBeHidden();
});

test("a catch-up run says how many due times it stands for", async ({ app, page, host, rota }) => {
  await host.stop();
  const { next_run_at } = await rota.add({
    name: "Tick",
    run: "true",
    on: { schedule: "every 1s" },
    "max-runs": 1,
  });
  await expect.poll(Date.now).toBeGreaterThan(Date.parse(String(next_run_at)) + 2000);
  await page.goto((await rota.serve()).url);
  const { slots } = await rota.waitForRun("Tick", "succeeded");
  expect(slots).toBeGreaterThanOrEqual(3);

  await app.open("Tick");
  await expect(app.rows("Runs").last()).toContainText(`Stands for ${slots} due times`);
  await app.link("Succeeded").click();
  await expect(app.fact("First due").locator("time")).toHaveAttribute(
    "datetime",
    String(next_run_at),
  );
});

test("the smallest window holds every action and every column", async ({ app, page, rota }) => {
  await page.setViewportSize({ width: 760, height: 480 });
  await rota.add({ name: "Tidy", run: "true" });
  await rota.ok("run", "Tidy", "--wait");
  const whole = { ratio: 0.99 };
  await app.open("Tidy");
  await expect(app.button("Run now")).toBeInViewport(whole);
  for (const screen of ["Automations", "Runs"]) {
    await app.go(screen);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(new RegExp(screen, "i"));
    await expect(page.getByRole("columnheader").last()).toBeInViewport(whole);
  }
  await app.go("New automation");
  await expect(app.button("Create automation")).toBeInViewport(whole);
});
