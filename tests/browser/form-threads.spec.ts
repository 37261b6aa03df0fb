// The form's schedule in words, and its modes.
import { expect, test } from "./app.ts";

test.beforeEach(async ({ fake: _, project: __, app }) => {
  await app.go("New automation");
  await app.field("Prompt").fill("Tidy up");
  await app.field("Agent").selectOption("fake");
});

test("a phrase sets the controls, and words taken out of it leave nothing behind", async ({
  app,
  page,
}) => {
  const words = app.field("In words");
  await words.fill("every Tuesday at 7:30 Tokyo time, 3 times");
  await expect(app.choice("Weekly")).toBeChecked();
  await expect(app.field("Time zone")).toHaveValue("Asia/Tokyo");
  await expect(words).toHaveAccessibleDescription(/Max runs to 3/);

  await words.fill("every Tuesday at 7:30");
  await expect(app.field("Time zone")).toHaveValue("UTC");
  await expect(page.getByText("Max runs: 3")).toBeHidden();
  await app.choice("Daily").click();
  await expect(words).toHaveValue("");
  await expect(app.field("Time")).toHaveValue("07:30");
});

test("a phrase that cannot be read saves nothing, and one saved at once is read first", async ({
  app,
  rota,
}) => {
  const words = app.field("In words");
  await words.fill("whenever the moon is full");
  await words.press("Enter");
  await expect(words).toHaveAttribute("aria-invalid", "true");
  expect(await rota.json("list")).toEqual([]);

  await words.fill("every 2 hours");
  await words.press("Enter");
  await expect(app.fact("Schedule")).toContainText("Every 2 hours");
});

test("a dedicated automation keeps one thread, and from then on its agent", async ({
  fake,
  app,
  page,
  rota,
}) => {
  fake.on("", { say: "Tidied." });
  await app.choice(/^Heartbeat/).click();
  await app.button("Create automation").click();
  await expect(app.alert).toHaveText("Choose the thread to continue.");
  await app.choice(/^Dedicated/).click();
  await app.field("Agent").selectOption("fake");
  await app.button("Create automation").click();
  await expect(app.fact("Mode")).toHaveText("Dedicated");

  for (let runs = 0; runs < 2; runs++) await rota.ok("run", "Tidy up", "--wait");
  await app.link("Edit").click();
  await expect(app.field("Agent")).toBeDisabled();
  await expect(app.field("Model")).toBeEnabled();
  await app.threads.click();
  await expect(page.getByRole("article", { name: "Run of Tidy up" })).toHaveCount(2);
});
