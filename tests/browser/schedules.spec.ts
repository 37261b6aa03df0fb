// Each kind of schedule in the New automation form.
import { type App, expect, test } from "./app.ts";

type Kind = { kind: string; fill: (app: App) => Promise<unknown>; words: string; slot: RegExp };

const KINDS: Kind[] = [
  {
    kind: "Hourly",
    fill: (app) => app.field("Minute").fill("20"),
    words: "Every hour at :20",
    slot: /:20:00Z$/,
  },
  {
    kind: "Daily",
    fill: async (app) => {
      await app.field("Time").fill("06:30");
      await app.button("Add a time").click();
    },
    words: "Every day at 06:30 and 17:00",
    slot: /T(06:30|17:00):00Z$/,
  },
  {
    kind: "Weekdays",
    fill: (app) => app.field("Time").fill("07:45"),
    words: "Every weekday at 07:45",
    slot: /T07:45:00Z$/,
  },
  {
    kind: "Weekly",
    fill: (app) => app.button("Friday").click(),
    words: "Every Monday and Friday at 09:00",
    slot: /T09:00:00Z$/,
  },
  {
    kind: "Monthly",
    fill: (app) => app.field("Day of the month").fill("15"),
    words: "On the 15th of every month at 09:00",
    slot: /-15T09:00:00Z$/,
  },
  {
    kind: "Monthly",
    fill: (app) => app.field("Which day").selectOption("On the last day"),
    words: "On the last day of every month at 09:00",
    slot: /-(2[89]|3[01])T09:00:00Z$/,
  },
  {
    kind: "Monthly",
    fill: async (app) => {
      await app.field("Which day").selectOption("On the first");
      await app.field("Day of the week").selectOption("Tuesday");
    },
    words: "On the first Tuesday of every month at 09:00",
    slot: /-0[1-7]T09:00:00Z$/,
  },
  {
    kind: "Custom",
    fill: (app) => app.field("Only during certain hours").check(),
    words: "Every 30 minutes from 09:00 to 17:00 on weekdays",
    slot: /T(09|1[0-7]):[03]0:00Z$/,
  },
  {
    kind: "Custom",
    fill: async (app) => {
      await app.field("Custom kind").selectOption("RRULE");
      await app.field("RRULE").fill("FREQ=MONTHLY;BYDAY=-1FR;BYHOUR=17");
    },
    words: "On the last Friday of every month at 17:00",
    slot: /-[23]\dT17:00:00Z$/,
  },
  {
    kind: "Cron",
    fill: (app) => app.field("Cron expression").fill("5 4 1 */3 *"),
    words: "On the 1st of January, April, July and October at 04:05",
    slot: /-(01|04|07|10)-01T04:05:00Z$/,
  },
];

const previewed = (app: App) => app.region("Next runs").locator("time");

test.beforeEach(async ({ app, host, repo }) => {
  await host.api("projects.add", { path: repo.path });
  await expect(app.link("project")).toBeVisible();
  await app.go("New automation");
  await app.field("Name").fill("Report");
  await app.choice("Shell script").click();
  await app.field("Script").fill("true");
});

for (const { kind, fill, words, slot } of KINDS) {
  test(`${kind} previews and saves “${words}”`, async ({ app, rota }) => {
    await app.choice(kind).click();
    await fill(app);
    await expect(app.region("Next runs")).toContainText(words);
    await expect(previewed(app)).toHaveCount(5);
    for (const time of await previewed(app).all())
      await expect(time).toHaveAttribute("datetime", slot);

    await app.button("Create automation").click();
    await expect(app.fact("Schedule")).toHaveText(`${words} · UTC`);
    expect((await rota.show("Report")).next_run_at).toMatch(slot);
  });
}

test("Once in another zone shows the user's time with that zone's beside it", async ({
  app,
  rota,
}) => {
  await app.choice("Once").click();
  await app.field("Date and time").fill("2090-06-10T07:00");
  await app.field("Time zone").fill("Asia/Tokyo");
  const both = "Fri, 9 Jun 2090 22:00 Sat 07:00 Asia/Tokyo";
  await expect(previewed(app)).toHaveText([both]);

  await app.button("Create automation").click();
  await expect(app.fact("Next run")).toHaveText(both);
  expect((await rota.show("Report")).next_run_at).toBe("2090-06-09T22:00:00Z");
});

test("Manual saves no schedule", async ({ app, rota }) => {
  await app.choice("Manual").click();
  await app.button("Create automation").click();
  await expect(app.fact("Schedule")).toContainText("Manual");
  expect(await rota.show("Report")).toMatchObject({ state: "active", next_run_at: null });
});

test("a last day cuts the preview short, and the form says what sleep does", async ({
  app,
  page,
}) => {
  await app.choice("Custom").click();
  await app.field("Custom kind").selectOption("RRULE");
  await app.field("RRULE").fill("DTSTART:20900101T090000\nRRULE:FREQ=DAILY");
  await app.field("Last day (optional)").fill("2090-01-02");
  await expect(previewed(app)).toHaveText(["Sun, 1 Jan 2090 09:00", "Mon, 2 Jan 2090 09:00"]);
  await expect(page.getByText("Rota cannot wake a sleeping computer")).toBeVisible();
});

test("a schedule that is invalid or can never fire is refused with the cause", async ({
  app,
  rota,
}) => {
  await app.choice("Once").click();
  await app.field("Date and time").fill("2020-01-01T09:00");
  await expect(app.alert).toContainText("has already passed");
  await app.choice("Daily").click();
  await app.field("Time zone").fill("Europe/Atlantis");
  await expect(app.alert).toContainText('"Europe/Atlantis" is not a time zone');
  await app.field("Time zone").fill("UTC");
  await app.choice("Cron").click();
  await app.field("Cron expression").fill("0 9 * *");
  await expect(app.alert).toContainText("Cron needs five fields, and this has 4");
  await app.field("Cron expression").fill("0 9 30 2 *");
  await expect(app.alert).toContainText("never");

  const answered = app.answerTo("automations.create");
  await app.button("Create automation").click();
  await answered;
  await expect(app.field("Cron expression")).toHaveValue("0 9 30 2 *");
  expect(await rota.json("list")).toEqual([]);
});
