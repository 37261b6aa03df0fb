// A running `rota serve` and its HTTP API.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export class Host {
  readonly process: ChildProcessWithoutNullStreams;
  /** The UI's address, token included. */
  readonly url: string;
  readonly origin: string;
  readonly token: string;

  private constructor(process: ChildProcessWithoutNullStreams, address: URL) {
    this.process = process;
    this.url = address.href;
    this.origin = address.origin;
    this.token = address.hash.replace("#token=", "");
  }

  static whenReady(process: ChildProcessWithoutNullStreams): Promise<Host> {
    let stderr = "";
    process.stderr.on("data", (data) => {
      stderr += data;
    });
    return new Promise((resolve, reject) => {
      process.once("close", (status) =>
        reject(new Error(`rota serve exited ${status}: ${stderr}`)),
      );
      createInterface({ input: process.stdout }).on("line", (line) => {
        if (!line.includes("ready")) return;
        const address = /http:\/\/127\.0\.0\.1:\d+\/#token=\S+/.exec(line)?.[0];
        if (address) resolve(new Host(process, new URL(address)));
        else reject(new Error(`The ready line holds no address: ${line}`));
      });
    });
  }

  post(method: string, body: unknown = {}): Promise<Response> {
    return fetch(`${this.origin}/api/${method}`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  }

  /** Calls a method that must succeed. */
  async api<Reply>(method: string, body?: unknown): Promise<Reply> {
    const response = await this.post(method, body);
    if (!response.ok)
      throw new Error(`${method} answered ${response.status}: ${await response.text()}`);
    return (await response.json()) as Reply;
  }

  stop(): Promise<void> {
    return this.#end("SIGTERM");
  }

  kill(): Promise<void> {
    return this.#end("SIGKILL");
  }

  async #end(signal: NodeJS.Signals): Promise<void> {
    if (this.process.kill(signal)) await once(this.process, "exit");
  }
}
