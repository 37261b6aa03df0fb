// A git repository for a test, standing in for the user's checkout.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { World } from "./world.ts";

export class Repository {
  readonly path: string;
  readonly #world: World;

  /** Starts on `main`, with one commit that holds README.md. */
  constructor(world: World, name: string) {
    this.#world = world;
    this.path = join(world.root, name);
    mkdirSync(this.path, { recursive: true });
    this.git("init", "--initial-branch=main");
    this.commit({ "README.md": "# Project\n" });
  }

  git(...args: string[]): string {
    const options = {
      cwd: this.path,
      env: this.#world.env,
      encoding: "utf8",
      stdio: "pipe",
    } as const;
    // The identity is not in HOME, because Rota must work for a user who has set none.
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    return execFileSync("git", [...identity, ...args], options).trimEnd();
  }

  write(path: string, content: string): void {
    this.#world.write(join(this.path, path), content);
  }

  commit(files: Record<string, string>, message = `Write ${Object.keys(files).join(", ")}`): void {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    this.git("add", "--", ...Object.keys(files));
    this.git("commit", "--quiet", "--message", message);
  }

  /** Equal before and after a run that left the checkout alone. */
  state(): string {
    const status = this.git(
      "status",
      "--porcelain=v2",
      "--branch",
      "--ignored",
      "--untracked-files=all",
    );
    return `${status}\n${this.git("diff", "HEAD")}`;
  }
}
