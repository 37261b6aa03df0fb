// The fake agent's folder in HOME, shared by the test and all of the agent's processes.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { LogEntry } from "./rules.ts";

export class AgentFiles {
  readonly #folder: string;
  readonly #log: string;

  constructor(home: string) {
    this.#folder = join(home, ".fake-agent");
    this.#log = join(this.#folder, "log.jsonl");
    mkdirSync(this.#folder, { recursive: true });
    appendFileSync(this.#log, "");
  }

  load<T>(name: string): T | undefined {
    const path = join(this.#folder, `${name}.json`);
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  }

  save(name: string, value: unknown): void {
    const path = join(this.#folder, `${name}.json`);
    writeFileSync(`${path}.new`, JSON.stringify(value));
    renameSync(`${path}.new`, path);
  }

  log(entry: LogEntry): void {
    appendFileSync(this.#log, `${JSON.stringify(entry)}\n`);
  }

  entries(): LogEntry[] {
    return readFileSync(this.#log, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }
}
