// Threads: chatting, the composer's choices, and the sidebar.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app.ts";
import { LONG_THREAD, makeLongThread } from "./long-thread.ts";

test.beforeEach(async ({ fake: _, project: __, app }) => app.newThread());

test("a chat streams, keeps its agent, and resumes after a restart", async ({
  fake,
  app,
  page,
  host,
  rota,
  world,
}) => {
  fake.on(
    "Look",
    { say: "I am **looking**." },
    { waitForFile: join(world.root, "go") },
    { say: "Found it." },
  );
  fake.on("More", { say: "That is all." });
  await app.field("Model").selectOption("large");
  await app.field("Effort").selectOption("high");
  await app.field("Message").fill("Look around");
  await app.field("Message").press("Shift+Enter");
  await app.field("Message").pressSequentially("and report");
  await app.button("Send").click();

  await expect(app.transcript.locator("strong")).toHaveText("looking");
  await expect(app.activity).toHaveText("Working");
  await expect(app.threads).toContainText(["Look around"]);
  await expect(app.field("Message")).toHaveValue("");
  world.write("go", "");
  await expect(app.transcript).toContainText("Found it.");
  await app.idle();
  await expect(app.field("Agent")).toBeDisabled();

  await host.stop();
  await page.goto((await rota.serve()).url);
  await app.threads.click();
  await expect(app.transcript).toContainText("Found it.");
  await expect(app.field("Model")).toHaveValue("large");
  await app.chat("More", "That is all.");
  expect(fake.log("prompt")).toMatchObject([
    { text: "Look around\nand report", model: "large", effort: "high", turn: 1 },
    { text: "More", model: "large", effort: "high", turn: 2 },
  ]);
});

test("a request waits for Allow, and a worktree spares the checkout", async ({
  fake,
  app,
  repo,
}) => {
  const checkout = repo.state();
  fake.on("", { ask: { write: "notes.txt", content: "Tidy\n" } }, { say: "Written." });
  await app.send("Write notes");
  await expect(app.activity).toHaveText("Waiting for you");
  await expect(app.threads.getByRole("img", { name: "Waiting for you" })).toBeVisible();
  await app.button("Allow once").click();
  await expect(app.transcript).toContainText("Changed in the worktree: notes.txt");
  expect(repo.state()).toBe(checkout);
});

test("full access in the local checkout edits it without asking", async ({ fake, app, repo }) => {
  fake.on("", { ask: { write: "notes.txt", content: "Tidy\n" } }, { say: "Written." });
  await app.field("Workspace").selectOption("local");
  await app.field("Permissions").selectOption("full");
  await expect(app.region("Composer")).toContainText("can do anything that you can");
  await app.chat("Write notes", "Written.");
  expect(existsSync(join(repo.path, "notes.txt"))).toBe(true);
});

test("a refused message keeps its text, and Stop frees the thread for it", async ({
  fake,
  app,
}) => {
  fake.on("Think", { say: "Hmm." }, { hang: "until-cancelled" });
  fake.on("Next", { say: "Gladly." });
  await app.send("Think hard");
  await expect(app.transcript).toContainText("Hmm.");
  await app.send("Next thing");
  await expect(app.alert).toContainText("This thread is busy");

  await app.go("Runs");
  await app.threads.click();
  await expect(app.field("Message")).toHaveValue("Next thing");
  await app.button("Stop").click();
  await expect(app.transcript).toContainText("Stopped by you.");
  await app.idle();
  await app.button("Send").click();
  await expect(app.transcript).toContainText("Gladly.");
});

test("a context past the set size goes on from a summary, and the thread shows where", async ({
  fake,
  app,
  rota,
}) => {
  await rota.ok("config", "set", "context-tokens", "1000");
  fake.on("First", { usage: { tokens: 5000 } }, { say: "The key is under the mat." });
  fake.on("Second", { say: "Still here." });
  await app.chat("First", "under the mat");
  await app.chat("Second", "Still here.");
  const marker = app.region("Fresh context");
  await expect(marker).toContainText("grown past 1000 tokens");
  await marker.getByRole("button").click();
  await expect(marker).toContainText("under the mat");
});

test("a heartbeat waits for typing, is labelled, and pauses when its thread is deleted", async ({
  fake,
  app,
  page,
  rota,
}) => {
  fake.on("Hello", { say: "Hello to you." });
  fake.on("Check the build", { say: "The build is green." });
  await app.chat("Hello", "Hello to you.");
  await app.button("Rename").click();
  await app.field("Title").fill("Release");
  await app.confirm("Rename");
  await expect(app.threads).toHaveText(["Release"]);

  await app.link("Add a heartbeat").click();
  await expect(app.field("Agent")).toBeDisabled();
  await app.field("Prompt").fill("Check the build");
  await app.button("Create automation").click();
  const ping = app.answerTo("threads.typing");
  await app.field("Message").pressSequentially("One moment");
  expect((await ping).ok()).toBe(true);
  await rota.ok("config", "set", "quiet-seconds", "3600");
  await rota.ok("run", "Check the build");
  await expect(page.getByRole("list", { name: "Continued by" })).toContainText(
    "waits for its turn",
  );
  expect((await rota.runs("Check the build"))[0]?.reason?.code).toBe("thread");

  await rota.ok("config", "set", "quiet-seconds", "0");
  await expect(app.transcript).toContainText("The build is green.");
  const turn = page.getByRole("article", { name: "Run of Check the build" });
  await turn.getByRole("button", { name: "Run header" }).click();
  await expect(turn).toContainText("Run: 1");
  await app.idle();

  await app.button("Delete").click();
  await expect(page.getByRole("dialog")).toContainText("“Check the build”");
  await app.confirm("Delete");
  await expect(app.threads).toHaveCount(0);
  await app.open("Check the build");
  await expect(page.getByRole("status")).toContainText("its thread, “Release”, was deleted");
});

test("a quiet run stays out of the sidebar until someone replies to it", async ({
  fake,
  app,
  rota,
}) => {
  const report = {
    status: "nothing_to_report",
    title: "No new issues",
    summary: "All **12** are old.",
  };
  fake.on("Triage", { mcp: "report_result", arguments: report }, { say: "Done." });
  fake.on("oldest", { say: "Number 4." });
  await rota.add({ name: "Issues", agent: "fake", prompt: "Triage" });
  await app.runNow("Issues");
  await expect(app.fact("Reported")).toHaveText("Nothing to report");
  await expect(app.region("Report")).toContainText("No new issuesAll 12 are old.");
  await expect(app.threads).toHaveCount(0);

  await app.link("Reply in thread").click();
  await app.idle();
  await app.chat("Which is the oldest?", "Number 4.");
  await expect(app.threads).toHaveText(["Issues"]);
  expect(fake.log("prompt").at(-1)?.turn).toBe(2);
  await app.open("Issues");
  await expect(app.rows("Runs")).toContainText(["No new issues"]);
});

test("a long thread opens at its end, and earlier pages do not move what is being read", async ({
  app,
  page,
  host,
  world,
  project,
}) => {
  await makeLongThread(host, world, project, 1000);
  await app.go(LONG_THREAD);
  await expect(page.getByText("Message 1000.")).toBeInViewport();
  expect(await app.transcript.locator("[data-index]").count()).toBeLessThan(60);

  const held = Promise.withResolvers<void>();
  await page.route("**/api/threads.transcript", (route) =>
    held.promise.then(() => route.continue()),
  );
  await app.transcript.evaluate((log) => log.scrollTo({ top: 0 }));
  const first = page.getByText("Message 801.");
  await expect(first).toBeInViewport();
  const before = await first.boundingBox();
  held.resolve();
  await expect(page.getByText("Message 800.")).toBeAttached();
  await expect
    .poll(async () => Math.abs(Number((await first.boundingBox())?.y) - Number(before?.y)))
    .toBeLessThan(2);

  await expect(async () => {
    await app.transcript.evaluate((log) => log.scrollTo({ top: 0 }));
    await expect(page.getByText("Message 1.")).toBeInViewport({ timeout: 500 });
  }).toPass({ intervals: [50] });
  await expect(app.button("Show earlier")).toBeHidden();
});
