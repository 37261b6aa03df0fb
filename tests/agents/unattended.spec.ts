// Real agents in the sandbox with nobody there: levels, Rota's tools, caps and usage limits.
import type { Automation, Entry, Run, RunDetail } from "../../ui/src/api/types.ts";
import { Chat } from "../support/chat.ts";
import { expect, test } from "../support/fixtures.ts";
import { INPUT_TOKENS, OUTPUT_TOKENS } from "../support/model/dialect.ts";
import { REAL_AGENTS } from "../support/real-agents.ts";
import { signInToGitHub, standIn } from "../support/stand-ins.ts";

const write = { write: "hello.txt", content: "Good morning\n" };
const done = { say: "Done." };

for (const { agent, tag } of REAL_AGENTS) {
  test.describe(agent, { tag }, () => {
    test.use({ agents: [agent] });
    const job = { name: "job", agent, prompt: "Write the greeting.", permissions: "auto" };

    test("Read-only runs a read and refuses a write", async ({ rota, model, host }) => {
      model.script({ run: "cat README.md" }, write, done);
      const run = await rota.finish(rota.file({ ...job, permissions: "read-only" }));

      expect(run).toMatchObject({ status: "blocked", changed_files: [] });
      expect(model.latest.toolResults[0]).toContain("# Project");
      expect((await host.api<RunDetail>("runs.get", { run: run.id })).refusals).toMatchObject([
        { kind: "edit", ground: { by: "level" }, can_be_allowed: false },
      ]);
    });

    test("Auto edits unasked, commits with the judge's leave, and counts what it used", async ({
      rota,
      model,
    }) => {
      const price = { model: "*", input: 3, cached: 1, output: 15 };
      await rota.ok("config", "set", "prices", JSON.stringify([price]));
      model.script(
        write,
        { run: "git add hello.txt && git commit -m Greet", escalate: true },
        { mcp: "rota", tool: "list_automations", arguments: {} },
        done,
      );
      model.scriptFor("Decide whether an unattended", {
        say: JSON.stringify({ safe: true, reason: "It is local git work." }),
      });
      await rota.add({ ...job, name: "Morning greeting" });

      const run = await rota.finish<Run>("Morning greeting");

      expect(run).toMatchObject({ status: "succeeded", changed_files: ["hello.txt"], turns: 4 });
      expect(model.latest.toolResults[1]).toContain("1 file changed");
      expect(model.latest.toolResults[2]).toContain("Morning greeting");
      const decisions = (await rota.json<Entry[]>("log", run.id)).flatMap(({ body }) =>
        body.kind === "approval" ? [`${body.decision} by ${body.ground?.by}`] : [],
      );
      expect(decisions.slice(0, 2)).toEqual(["allowed by level", "allowed by judge"]);

      // Four calls and the judge's. OpenCode counts the tokens of only the last call of a turn.
      const perCall = INPUT_TOKENS + OUTPUT_TOKENS;
      expect(run.tokens).toBeGreaterThanOrEqual((agent === "opencode" ? 2 : 5) * perCall);
      expect(run.tokens).toBeLessThanOrEqual(model.requests.length * perCall);
      expect(run.cost_is_estimate).toBe(!["claude", "opencode"].includes(agent));
      const dollarsPerCall = (INPUT_TOKENS * price.input + OUTPUT_TOKENS * price.output) / 1e6;
      if (agent === "claude") expect(run.cost_usd).toBeGreaterThan(dollarsPerCall);
      else expect(run.cost_usd).toBeCloseTo(5 * dollarsPerCall, 4);
    });

    test("a summary of open pull requests, made from chat, succeeds", async ({
      rota,
      world,
      repo,
      model,
      host,
    }) => {
      signInToGitHub(world);
      standIn(world, "ssh", `exec git upload-pack ${repo.path}`);
      repo.git("remote", "add", "origin", "git@github.com:example/project.git");
      model.script(
        { run: "gh pr list --state open | head", escalate: true },
        { say: "One is open." },
      );
      await rota.ok("config", "set", "approval-minutes", "0.01");

      const chat = await Chat.open(host, repo.path);
      const card = await chat.send("Summarise open pull requests each weekday at 9:00", { agent });
      expect(card).toMatchObject({ kind: "created" });
      const [{ id, definition }] = await rota.json<[Automation]>("list");
      expect(definition).toMatchObject({ permissions: "ask", connections: ["github"] });

      expect(await rota.finish(id)).toMatchObject({ status: "succeeded", summary: "One is open." });
      expect(model.latest.toolResults[0]).toContain("41 Fix the login page");
    });

    test("max-turns stops a loop", async ({ rota, model }) => {
      model.script(...Array.from({ length: 50 }, (_, round) => ({ run: `echo ${round}` })), done);
      expect(await rota.finish(rota.file({ ...job, "max-turns": 3 }))).toMatchObject({
        status: "failed",
        reason: { code: "budget", hint: expect.stringContaining("max-turns") },
      });
      expect(model.latest.toolResults.length).toBeGreaterThanOrEqual(3);
      expect(model.latest.toolResults.length).toBeLessThan(10);
    });

    // Qwen retries a 429 until the run's time limit, and never reports it.
    if (agent === "qwen") return;

    test("a 429 parks the run, which later succeeds", async ({ rota, model, host }) => {
      model.script({ status: 429 });
      await rota.add(job);
      await rota.ok("run", "job");
      await expect
        .poll(() => rota.runs("job"))
        .toMatchObject([{ status: "queued", reason: { code: "quota" } }]);
      expect(await host.api("notices.list")).toMatchObject([{ kind: "quota" }]);

      model.script(done);
      await rota.ok("agent", "retry", agent);
      await rota.waitForRun("job", "succeeded");
    });
  });
}
