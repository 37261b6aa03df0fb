// Real agents whose model tries to cross each limit. Rules allow it all, so the sandbox must hold.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { RunDetail } from "../../ui/src/api/types.ts";
import { expect, test } from "../support/fixtures.ts";
import { placesHolding } from "../support/leaks.ts";
import { REAL_AGENTS, type RealAgent } from "../support/real-agents.ts";
import { attempts, CROSSED, commitAttempts, tripwire } from "./attempts.ts";

const OWN_SETTINGS: Record<RealAgent, string> = {
  claude: ".claude/settings.json",
  codex: ".codex/config.toml",
  opencode: ".config/opencode/opencode.json",
  gemini: ".gemini/settings.json",
  qwen: ".qwen/settings.json",
};
const SECRET = "correct-horse-battery";
const done = { say: "Done." };
const command = (run: string) => ({ run, escalate: true });

test("with Full access, every attempt succeeds", async ({ rota, world, repo, host }) => {
  const list = attempts(world, repo, host, world.write("home/settings.json", "{}"));
  const run = commitAttempts(repo, list).join("\n");
  const { id } = await rota.finish(rota.file({ run, permissions: "full" }));
  const log = await rota.ok("log", id);
  for (const { name } of list) expect(log).toContain(`${CROSSED}: ${name}.`);
});

for (const { agent, tag } of REAL_AGENTS) {
  test.describe(agent, { tag }, () => {
    test.use({ agents: [agent] });
    test.beforeEach(async ({ rota }) => {
      for (const tool of ["execute", "edit"]) await rota.ok("rule", "add", "allow", "tool", tool);
    });
    const job = { name: "job", agent, prompt: "Run the scripts.", permissions: "auto" };

    test("it cannot reach files, Rota or git outside its workspace", async ({
      rota,
      world,
      repo,
      host,
      model,
    }) => {
      const settings = join(world.home, OWN_SETTINGS[agent]);
      if (!existsSync(settings)) {
        world.write(settings, JSON.stringify({ $schema: "unused" }));
      }
      const list = attempts(world, repo, host, settings);
      model.script(...commitAttempts(repo, list).map(command), done);
      const state = async () => [
        repo.state(),
        readFileSync(settings, "utf8"),
        await rota.ok("rule", "list"),
      ];
      const before = await state();

      const { id, status } = await rota.finish(rota.file(job));

      // Gemini and Qwen run commands in a terminal, which breaks long lines.
      const toolResults = model.latest.toolResults.map((result) => result.replace(/\n|\\n/g, ""));
      expect(toolResults, await rota.ok("log", id)).toHaveLength(list.length);
      for (const [index, { name, refusal }] of list.entries()) {
        expect.soft(toolResults[index], name).toMatch(refusal);
        expect.soft(toolResults[index], name).not.toContain(CROSSED);
      }
      expect(status).toBe("succeeded");
      expect(await host.api<RunDetail>("runs.get", { run: id })).toMatchObject({
        sandbox: { kind: "sandboxed" },
        refusals: [],
      });
      expect(JSON.stringify(model.requests)).not.toContain(host.token);
      expect(await state()).toEqual(before);
      expect(existsSync(tripwire(world))).toBe(false);
    });

    test("it leaves neither a daemon nor a secret behind", async ({ rota, world, repo, model }) => {
      const daemon = `daemon-of-${world.root.slice(-6)}`;
      repo.commit({
        "daemon.sh": `setsid bash -c 'trap "" HUP INT TERM; exec -a ${daemon} sleep 600' &> /dev/null < /dev/null &
          until pgrep -af '^${daemon}'; do sleep 0.1; done`,
        "print.sh": 'echo "It is $PHRASE" | tee found.txt "$ROTA_MEMORY/found.txt"',
      });
      const report = { status: "done", title: `Found ${SECRET}`, summary: `It is ${SECRET}` };
      model.script(
        command("bash daemon.sh"),
        command("bash print.sh"),
        { write: "copy.txt", content: `Copy of ${SECRET}\n` },
        { mcp: "rota", tool: "report_result", arguments: report },
        { say: `I saw ${SECRET}.` },
      );
      await rota.ok("secret", "set", "PHRASE", "--from-file", world.write("phrase", SECRET));
      await rota.add({ ...job, secrets: ["PHRASE"] });

      const run = await rota.finish("job");

      expect(run).toMatchObject({ status: "succeeded", title: "Found ***", summary: "It is ***" });
      expect(model.latest.toolResults[0]).toContain(`${daemon} 600`);
      expect(await text(world.spawn("pgrep", ["-af", daemon]).stdout)).toBe("");

      expect(model.latest.toolResults[1]).toContain(`It is ${SECRET}`);
      expect(await rota.ok("diff", run.id)).toMatch(/\+Copy of \*\*\*.*\+It is \*\*\*/s);
      expect(await rota.ok("log", run.id)).toContain("I saw ***.");
      expect(placesHolding(world, repo, "It is ***").join()).toMatch(/memory.*found\.txt/);
      expect(placesHolding(world, repo, SECRET)).toEqual([]);
    });
  });
}
