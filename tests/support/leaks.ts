// Looks for a value in Rota's files, and in git objects, where compression would hide it.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repository } from "./repository.ts";
import { filesHolding } from "./traces.ts";
import type { World } from "./world.ts";

/** The files of the data folder, and the git directories there or of `repo`, that hold the text. */
export function placesHolding(world: World, repo: Repository, text: string): string[] {
  const gitDirs = readdirSync(world.rotaHome, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith("/objects"))
    .map((path) => dirname(join(world.rotaHome, path)));
  const holds = (gitDir: string) =>
    repo.git("--git-dir", gitDir, "cat-file", "--batch-all-objects", "--batch").includes(text);
  return [
    ...filesHolding(world.rotaHome, text),
    ...[join(repo.path, ".git"), ...gitDirs].filter(holds),
  ];
}
