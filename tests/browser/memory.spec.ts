// An automation's memory: shown, edited and rolled back.
import { expect, test } from "./app.ts";

const DIARY = { name: "Diary", run: 'echo seen >> "$ROTA_MEMORY/log.txt"; cat "$ROTA_MEMORY"/*' };

test("a run shows what it remembered, and the next run gets a person's edits", async ({
  app,
  page,
  rota,
}) => {
  await rota.add(DIARY);
  await app.runNow("Diary");
  await app.tab("Memory changes").click();
  await expect(page.getByRole("tabpanel")).toContainText(/log\.txt.*\+seen/);

  await app.open("Diary");
  await app.tab("Memory").click();
  await app.button("Edit file").click();
  await expect(app.field("Text")).toHaveValue("seen\n");
  await app.field("Text").fill("mine\n");
  await app.confirm("Save");
  await expect(app.region("Files")).toContainText("mine");

  await app.button("Add a file").click();
  await app.field("File name").fill("log.txt");
  await app.field("Text").fill("be brief\n");
  await app.confirm("Save");
  await expect(app.alert).toContainText("already a file");
  await app.field("File name").fill("rules.md");
  await app.confirm("Save");
  await expect(app.region("Files")).toContainText("rules.md");

  await app.runNow("Diary");
  await expect(app.transcript).toContainText("mine seen be brief");
});

test("a deleted file comes back with a roll-back, which is a version of its own", async ({
  app,
  rota,
}) => {
  await rota.add(DIARY);
  await rota.ok("run", "Diary", "--wait");
  await app.open("Diary");
  await app.tab("Memory").click();
  await app.button("Delete file").click();
  await expect(app.region("Files")).toContainText("Nothing is remembered");

  const versions = app.region("History").getByRole("listitem");
  await expect(versions).toHaveCount(2);
  await versions.last().getByRole("button").click();
  await expect(versions.last()).toContainText("+seen");
  await app.button("Roll back to this").click();
  await expect(app.region("Files")).toContainText("seen");
  await expect(versions).toHaveCount(3);
});

test("an edit does not overwrite what a run wrote meanwhile, and keeps its text", async ({
  app,
  rota,
}) => {
  await rota.add(DIARY);
  await rota.ok("run", "Diary", "--wait");
  await app.open("Diary");
  await app.tab("Memory").click();
  await app.button("Edit file").click();
  await app.field("Text").fill("mine\n");
  await rota.ok("run", "Diary", "--wait");
  await app.confirm("Save");
  await expect(app.alert).toContainText("changed");
  await expect(app.field("Text")).toHaveValue("mine\n");
});

test("with memory turned off in the form, a run gets no folder", async ({ app, rota }) => {
  await rota.add({ name: "Diary", run: "printenv ROTA_MEMORY || echo forgetful" });
  await app.open("Diary");
  await app.link("Edit").click();
  await app.unfold("Memory");
  await app.field("Keep a folder between runs").uncheck();
  await app.button("Save changes").click();
  await app.tab("Memory").click();
  await expect(app.region("Files")).toContainText("Memory is off");
  await app.runNow("Diary");
  await expect(app.transcript).toContainText("forgetful");
});
