// One conversation with a real agent, through the UI, from the first message to a met stop condition.
import { BROWSER, expect, test } from "../browser/app.ts";
import { Gate } from "../support/model/script.ts";

const WATCH = {
  name: "Watch the deploy",
  prompt: "Read deploy.txt and say how it stands.",
  schedule: "every 2 hours",
  mode: "heartbeat",
  stop_when: "the deploy is live",
};
const LIVE = "Version 7 is live in every region.";
const VERDICT = {
  met: true,
  confidence: "high",
  reason: "The last run saw it live.",
  evidence: [LIVE],
};

test.use(BROWSER);

for (const agent of ["claude", "codex", "opencode"] as const) {
  test.describe(agent, () => {
    test.use({ agents: [agent] });

    test("a proposed heartbeat waits for its thread, survives a restart and stops itself", async ({
      project: _,
      app,
      page,
      host,
      model,
      rota,
    }) => {
      const busy = new Gate();
      const turns = () => model.requests.filter(({ side }) => !side);
      model.scriptFor("I am shipping", { say: "Good luck with version 7." });
      model.scriptFor(
        "What would you suggest",
        { mcp: "rota", tool: "propose_automation", arguments: { settings: WATCH } },
        { say: "I have proposed a watch." },
      );
      model.scriptFor("Draft the notes", { hold: busy }, { say: "The notes are drafted." });
      model.scriptFor(WATCH.prompt, { say: "It is still rolling out." });
      const judge = (verdict: object) =>
        model.scriptFor("Judge whether", { say: JSON.stringify(verdict) });
      judge({ ...VERDICT, met: false, reason: "It is not out yet.", evidence: [] });
      await rota.ok("config", "set", "quiet-seconds", "1");

      await test.step("chat, a proposal and Accept", async () => {
        await app.newThread(agent);
        await app.chat("I am shipping today.", "Good luck with version 7.");
        await app.chat("What would you suggest?", "I have proposed a watch.");
        await expect(app.region("Proposed automation")).toContainText(WATCH.stop_when);
        expect((await rota.show(WATCH.name)).state).toBe("proposed");
        await app.button("Accept").click();
        await expect(app.region("Proposal accepted")).toBeVisible();
      });

      await test.step("the heartbeat waits while the thread is busy", async () => {
        await app.send("Draft the notes.");
        await busy.reached;
        await app.runNow(WATCH.name);
        await expect(page.getByRole("status")).toContainText("Waiting until its thread is idle");
        expect(turns().filter(({ prompt }) => prompt.includes(WATCH.prompt))).toEqual([]);
        busy.release();
        await expect(app.region("Stop when")).toContainText("It is not out yet.");
        await app.threads.click();
        await expect(app.transcript).toContainText(
          /The notes are drafted\..*Watch the deploy.*still rolling out/s,
        );
      });

      await test.step("a restart keeps the thread", async () => {
        await host.stop();
        await page.goto((await rota.serve()).url);
        await app.threads.click();
        await expect(app.transcript).toContainText("It is still rolling out.");
      });

      await test.step("the next run resumes the context, and meets the condition", async () => {
        model.scriptFor(WATCH.prompt, { say: LIVE });
        judge(VERDICT);
        await app.runNow(WATCH.name);
        await expect(app.region("Stop when")).toContainText(VERDICT.reason);
        const last = turns().findLast(({ prompt }) => !prompt.includes("Judge whether"));
        expect(JSON.stringify(last?.body)).toContain("Good luck with version 7.");
        expect(last?.prompt).not.toContain("Good luck");

        await app.open(WATCH.name);
        await expect(page.getByRole("status")).toContainText("its condition was met");
        await expect(app.region("Stop when").getByRole("blockquote")).toHaveText(LIVE);
        expect((await rota.show(WATCH.name)).stop_reason?.code).toBe("condition");
      });
    });
  });
}
