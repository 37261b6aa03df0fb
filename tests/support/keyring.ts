// A D-Bus session and a GNOME Keyring that belong to one test's world.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { onSystemPath, type World } from "./world.ts";

const SERVICE = "org.freedesktop.secrets";

export class Keyring {
  readonly #world: World;

  private constructor(world: World) {
    this.#world = world;
  }

  /** Starts a bus on which nothing runs, and which starts nothing on demand. */
  static async bus(world: World): Promise<Keyring> {
    const runtime = join(world.root, "run");
    mkdirSync(runtime, { mode: 0o700 });
    const address = `unix:path=${runtime}/bus`;
    Object.assign(world.env, { XDG_RUNTIME_DIR: runtime, DBUS_SESSION_BUS_ADDRESS: address });
    const config = world.write(
      "bus.conf",
      `<busconfig><listen>${address}</listen><policy context="default">
        <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
      </policy></busconfig>`,
    );
    const args = [`--config-file=${config}`, "--nofork", "--print-address"];
    await once(world.spawn(onSystemPath("dbus-daemon"), args).stdout, "data");
    return new Keyring(world);
  }

  /** Starts the service with its keyring unlocked, and gives its process. */
  async start(): Promise<ChildProcessWithoutNullStreams> {
    const args = ["--foreground", "--unlock", "--components=secrets"];
    const daemon = this.#world.spawn(onSystemPath("gnome-keyring-daemon"), args);
    daemon.stdin.end("password");
    await expect.poll(() => this.#call("ReadAlias", "string:default")).toContain("login");
    return daemon;
  }

  async lock(): Promise<void> {
    const login = "array:objpath:/org/freedesktop/secrets/collection/login";
    expect(await this.#call("Lock", login)).toContain("login");
  }

  /** How many entries it holds. */
  async count(): Promise<number> {
    const found = await this.#call("SearchItems", "dict:string:string:");
    expect(found).toContain("method return");
    return found.split("object path").length - 1;
  }

  #call(method: string, argument: string): Promise<string> {
    const target = [`--dest=${SERVICE}`, "/org/freedesktop/secrets"];
    const call = [`org.freedesktop.Secret.Service.${method}`, argument];
    const args = ["--session", "--print-reply", ...target, ...call];
    return text(this.#world.spawn(onSystemPath("dbus-send"), args).stdout);
  }
}
