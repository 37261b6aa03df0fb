// The `test` that every spec imports. A test gets only the fixtures that it names.
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { FakeAgent } from "./fake-agent/control.ts";
import type { Host } from "./host.ts";
import { ModelServer } from "./model/server.ts";
import { installRealAgent, type RealAgent } from "./real-agents.ts";
import { Repository } from "./repository.ts";
import { Rota } from "./rota.ts";
import { World } from "./world.ts";

interface Fixtures {
  /** Real agents to put on ROTA_PATH: `test.use({ agents: ["claude"] })`. */
  agents: RealAgent[];
  model: ModelServer;
  world: World;
  repo: Repository;
  rota: Rota;
  /** `rota serve`, started before the test. Call `rota.serve()` to start it later. */
  host: Host;
  /** Registered as the agent `fake`. */
  fake: FakeAgent;
}

export const test = base.extend<Fixtures>({
  agents: [[], { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from this pattern.
  model: async ({}, use) => {
    const model = await ModelServer.start();
    await use(model);
    model.stop();
    expect(model.faults, "requests that the model's script could not answer").toEqual([]);
  },
  world: async ({ agents, model }, use, info) => {
    const world = new World();
    for (const agent of agents) installRealAgent(world, agent, model.url);
    await use(world);
    await world.end();
    const logs = join(world.rotaHome, "logs");
    if (info.status !== info.expectedStatus && existsSync(logs)) {
      cpSync(logs, info.outputPath("logs"), { recursive: true });
    }
  },
  repo: ({ world }, use) => use(new Repository(world, "project")),
  rota: ({ world, repo }, use) => use(new Rota(world, repo.path)),
  host: async ({ rota }, use) => use(await rota.serve()),
  fake: async ({ world, rota }, use) => {
    await rota.ok("agent", "add", "fake", "--state", "~/.fake-agent", "--", ...FakeAgent.command);
    await rota.ok("config", "set", "retry-seconds", "0.05");
    await use(new FakeAgent(world.home));
  },
});

export { expect };
