// Messages that ask for an automation, and the cards that answer them.
import { expect, test } from "./app.ts";

test.beforeEach(async ({ fake: _, project: __, app }) => app.newThread());

test("/automation saves one that asks for approval, and Undo removes it", async ({
  fake,
  app,
  page,
  rota,
}) => {
  await app.field("Permissions").selectOption("full");
  await app.field("Message").fill("/au");
  await expect(app.region("Composer")).toContainText("Run a task on a schedule");
  await app.field("Message").press("Tab");
  await page.keyboard.type("Every weekday at 9:00, inspect open pull requests");
  await page.keyboard.press("Enter");

  const card = app.region("Automation created");
  await expect(card).toContainText(/inspect open pull requests/i);
  await expect(card).toContainText("Approval required");
  await expect(card).toContainText(/weekday.*9:00/i);
  await expect(card.locator("time")).toHaveCount(4);
  await expect(app.button("Send as chat instead")).toBeHidden();
  const [saved] = await rota.json<{ next_run_at: string }[]>("list");
  await expect(card.locator("time").first()).toHaveAttribute(
    "datetime",
    String(saved?.next_run_at),
  );

  await app.link("Edit").click();
  await expect(app.choice("Weekdays")).toBeChecked();
  await page.goBack();
  await app.button("Undo").click();
  await expect(app.region("Automation removed")).toBeVisible();
  expect(await rota.json("list")).toEqual([]);
  expect(fake.log("prompt")).toEqual([]);
});

test("a plain request for a schedule can be sent as chat instead", async ({ fake, app, rota }) => {
  const text = "Every day at 8:00, summarise the new issues";
  fake.on("", { say: "There are none." });
  await app.field("Model").selectOption("large");
  await app.send(text);
  await expect(app.region("Automation created")).toBeVisible();
  await app.button("Send as chat instead").click();
  await expect(app.transcript).toContainText("There are none.");
  expect(fake.log("prompt")).toMatchObject([{ text, model: "large" }]);
  expect(await rota.json("list")).toEqual([]);
});

test("a missing schedule is asked for, and the next message answers", async ({ app }) => {
  await app.send("/automation check the backups");
  await expect(app.region("Rota asks")).toContainText("?");
  await expect(app.region("Composer")).toContainText("Your next message answers");
  await app.send("every Monday at 7:30");
  await expect(app.region("Automation created")).toContainText(/check the backups.*Monday/is);
  await expect(app.region("Composer")).not.toContainText("Your next message answers");
});

test("a question can be left unanswered, to write to the agent", async ({ fake, app }) => {
  fake.on("", { say: "Very well." });
  await app.send("/automation check the backups");
  await expect(app.region("Rota asks")).toBeVisible();
  await app.field("Message").fill("Forget it");
  await app.button("Send it to the agent instead").click();
  await expect(app.transcript).toContainText("Very well.");
});

test("a risky request opens as a draft, and is saved only by the form", async ({
  app,
  page,
  rota,
}) => {
  await app.send("/automation Every day at 3:00, delete merged branches\nKeep release branches.");
  await expect(app.heading).toHaveText("Review draft");
  await expect(page.getByRole("list", { name: "Check this first" })).toContainText("“delete”");
  await expect(app.field("Prompt")).toHaveValue(/merged branches\nKeep release branches\./);
  await app.button("Cancel").click();
  await expect(app.region("Draft to review")).toContainText("Nothing is saved yet");
  expect(await rota.json("list")).toEqual([]);

  await app.link("Review").click();
  await app.field("Name").fill("Prune");
  await app.button("Create automation").click();
  await expect(app.region("Automation created")).toContainText("Prune");
  await expect(app.region("Draft to review")).toBeHidden();
  expect((await rota.show("Prune")).state).toBe("active");
});
