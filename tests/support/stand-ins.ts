// Scripts on ROTA_PATH that take the place of other programs.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import type { World } from "./world.ts";

export function standIn(world: World, program: string, script: string): void {
  chmodSync(world.write(join(world.bin, program), `#!/bin/sh\n${script}\n`), 0o755);
}

export const GITHUB_TOKEN = "gho_stand_in_token";

/** A `gh` that is signed in, and lists pull requests only for a caller that was lent its token. */
export function signInToGitHub(world: World): void {
  standIn(
    world,
    "gh",
    `case "$1 $2" in
      "auth token") echo ${GITHUB_TOKEN} ;;
      "pr list") test "$GH_TOKEN" = ${GITHUB_TOKEN} && echo "41 Fix the login page" ;;
    esac`,
  );
}
