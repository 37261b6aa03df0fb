// A scratch computer for one test: its own HOME, data folder, PATH and processes.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isolation } from "./isolation.ts";

// Linked one by one: a whole system folder could hold an agent that belongs to the machine.
const SYSTEM_TOOLS = `awk basename bash cat chmod cp cut date dd diff dirname echo env false find
  flock getconf git git-lfs grep head id kill ln ls mkdir mkfifo mktemp mv nohup pgrep printenv
  printf ps pwd readlink realpath rm rmdir sed seq setsid sh sleep sort stat tail tar tee test
  timeout touch tr true uname uniq wc which xargs yes`.split(/\s+/);

export class World {
  readonly root = mkdtempSync(join(isolation().worlds, "w"));
  readonly home = join(this.root, "home");
  readonly rotaHome = join(this.root, "data");
  readonly bin = join(this.root, "bin");
  /** The whole environment of every process that starts from now on. */
  readonly env: Record<string, string> = {
    HOME: this.home,
    ROTA_HOME: this.rotaHome,
    ROTA_PATH: this.bin,
    PATH: this.bin,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    TZ: "UTC",
    // Unset, it would default to the real session's bus, and so to the real keyring.
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${this.root}/no-bus`,
  };
  readonly #running = new Set<ChildProcessWithoutNullStreams>();

  constructor() {
    mkdirSync(this.home);
    mkdirSync(this.bin);
    for (const tool of ["node", ...SYSTEM_TOOLS]) this.link(onSystemPath(tool));
  }

  /** Puts a program on ROTA_PATH. */
  link(program: string): void {
    symlinkSync(program, join(this.bin, basename(program)));
  }

  /** Writes a file, by default under the root, and gives its absolute path. */
  write(path: string, content: string | Uint8Array): string {
    const absolute = resolve(this.root, path);
    mkdirSync(dirname(absolute), { recursive: true });
    writeFileSync(absolute, content);
    return absolute;
  }

  /** Starts a process that ends with the test at the latest. */
  spawn(program: string, args: string[], cwd = this.root): ChildProcessWithoutNullStreams {
    const child = spawn(program, args, { cwd, env: this.env });
    this.#running.add(child);
    const forget = () => this.#running.delete(child);
    return child.once("exit", forget).once("error", forget);
  }

  async end(): Promise<void> {
    const exits = [...this.#running].map((child) => once(child, "exit"));
    for (const child of this.#running) child.kill("SIGKILL");
    await Promise.all(exits);
  }
}

export function onSystemPath(tool: string): string {
  const found = process.env.PATH?.split(":")
    .map((folder) => join(folder, tool))
    .find(existsSync);
  if (!found) throw new Error(`${tool} is missing. Run: make setup-test`);
  return found;
}
