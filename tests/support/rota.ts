// Drives the `rota` command in a test's world.
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { Host } from "./host.ts";
import { builtProgram } from "./programs.ts";
import { type Automation, hasEnded, type Run, type Status } from "./records.ts";
import type { World } from "./world.ts";

type Outcome = { status: number | null; stdout: string; stderr: string };
/** The keys of an automation file, or its text. */
type Definition = Record<string, unknown> | string;

const NOT_STARTED: Status[] = ["queued", "skipped"];

export class Rota {
  readonly #program = builtProgram("rota");
  readonly #world: World;
  readonly #project: string;
  #files = 0;

  /** Commands run in `project` unless told otherwise. */
  constructor(world: World, project: string) {
    this.#world = world;
    this.#project = project;
  }

  /** Runs a command, whatever its exit status. */
  async exec(args: string[], { cwd = this.#project, stdin = "" } = {}): Promise<Outcome> {
    const child = this.#world.spawn(this.#program, args, cwd);
    // A command that does not read its input may close the pipe first.
    child.stdin.on("error", () => {}).end(stdin);
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit"),
    ]);
    return { status: child.exitCode, stdout, stderr };
  }

  /** Runs a command that must succeed, and gives its output. */
  async ok(...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await this.exec(args);
    if (status !== 0)
      throw new Error(`rota ${args.join(" ")} exited ${status}:\n${stderr}${stdout}`);
    return stdout;
  }

  async json<Reply>(...args: string[]): Promise<Reply> {
    return JSON.parse(await this.ok(...args, "--json"));
  }

  /** Writes an automation file outside the project, and gives its path. JSON is valid YAML. */
  file(definition: Definition): string {
    const content =
      typeof definition === "string" ? definition : JSON.stringify(definition, null, 2);
    return this.#world.write(`automation-${++this.#files}.yaml`, content);
  }

  /** Follows a run of a saved automation or of a file to its end, whatever that is. */
  async finish<Result = Run>(target: string, verb = "run"): Promise<Result> {
    const { stdout, stderr } = await this.exec([verb, target, "--wait", "--json"]);
    if (!stdout) throw new Error(`rota ${verb} ${target} started no run:\n${stderr}`);
    return JSON.parse(stdout);
  }

  add(definition: Definition, project = this.#project): Promise<Automation> {
    return this.json("add", this.file(definition), "--project", project);
  }

  show(automation: string): Promise<Automation> {
    return this.json("show", automation);
  }

  /** Changes keys of the saved definition, as the form does. */
  async edit(host: Host, automation: string, changes: object): Promise<Response> {
    const { definition } = await this.json<{ definition: object }>("show", automation);
    return host.post("automations.update", {
      automation,
      definition: { ...definition, ...changes },
    });
  }

  /** Newest first. */
  runs(automation: string): Promise<Run[]> {
    return this.json("runs", automation);
  }

  /**
   * Waits for the automation's newest run, or the one with this id, to have a status.
   * Slots that queue up or are skipped behind that run are passed over.
   * Fails at once, with the reason and the log, when that run ends in another way.
   */
  async waitForRun(automation: string, status: Status, id?: string): Promise<Run> {
    const seen: { run?: Run } = {};
    await expect(async () => {
      const runs = await this.runs(automation);
      const run = runs.find((each) =>
        id === undefined
          ? each.status === status || !NOT_STARTED.includes(each.status)
          : each.id === id,
      );
      seen.run = run;
      if (!run || !hasEnded(run)) expect(run?.status).toBe(status);
    }).toPass({ intervals: [50, 100, 250, 500] });

    const run = seen.run as Run;
    if (run.status === status) return run;
    const { stdout } = await this.exec(["log", run.id]);
    throw new Error(`Expected a ${status} run, got ${JSON.stringify(run, null, 2)}\n${stdout}`);
  }

  serve(...args: string[]): Promise<Host> {
    return Host.whenReady(this.#world.spawn(this.#program, ["serve", ...args]));
  }
}
