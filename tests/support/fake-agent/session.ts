// One conversation of the fake agent: its settings, and the history that outlives the process.
import { homedir } from "node:os";
import { AgentFiles } from "./files.ts";
import type { McpServer } from "./mcp.ts";
import type { Settings } from "./rules.ts";
import { RpcError, send } from "./wire.ts";

export const files = new AgentFiles(homedir());

const OFFERED = {
  mode: { category: "mode", values: ["default", "plan", "full"] },
  model: { category: "model", values: ["small", "large"] },
  effort: { category: "thought_level", values: ["low", "high"] },
};

export type Saved = { turns: number; costUsd: number; history: object[] };

export class Session {
  /** Not saved: several real agents forget these on a reload too. */
  readonly settings: Settings = { mode: "default", model: "small", effort: "low" };
  readonly id: string;
  readonly cwd: string;
  readonly mcpServers: McpServer[];
  readonly saved: Saved;
  turn = new AbortController();

  constructor(id: string, cwd: string, mcpServers: McpServer[], saved: Saved) {
    this.id = id;
    this.cwd = cwd;
    this.mcpServers = mcpServers;
    this.saved = saved;
    files.save(id, saved);
  }

  describe() {
    const availableModes = OFFERED.mode.values.map((id) => ({ id, name: id }));
    return {
      modes: { currentModeId: this.settings.mode, availableModes },
      configOptions: Object.entries(OFFERED).map(([id, { category, values }]) => ({
        id,
        name: id,
        category,
        type: "select",
        currentValue: this.settings[id as keyof Settings],
        options: values.map((value) => ({ value, name: value })),
      })),
    };
  }

  set(setting: keyof Settings, value: string): void {
    if (!OFFERED[setting]?.values.includes(value)) {
      throw new RpcError({ code: -32602, message: `Unknown ${setting}: ${value}` });
    }
    this.settings[setting] = value;
    files.log({ event: "set", session: this.id, setting, value });
  }

  remember(update: object): void {
    this.saved.history.push(update);
    files.save(this.id, this.saved);
  }

  update(update: object): void {
    this.remember(update);
    this.#notify(update);
  }

  replay(): void {
    for (const update of this.saved.history) this.#notify(update);
  }

  #notify(update: object): void {
    send({ method: "session/update", params: { sessionId: this.id, update } });
  }
}
