// A thread too long to make by chatting. Its messages are written straight into the database.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Host } from "../support/host.ts";
import type { World } from "../support/world.ts";

export const LONG_THREAD = "A long talk";

function body(number: number): object {
  if (number % 2 === 1) {
    return {
      kind: "prompt",
      text: `Message ${number}. What failed?`,
      automation: null,
      header: null,
    };
  }
  const points = "- `total` adds **floats**, so the sum is off by a cent.\n".repeat(number % 5);
  const code = number % 6 === 0 ? "```js\nconst cents = Math.round(price * 100);\n```" : "";
  return { kind: "message", text: `Message ${number}. One test failed.\n\n${points}\n${code}` };
}

/** The agent `fake` must be registered. */
export async function makeLongThread(host: Host, world: World, project: string, messages: number) {
  const { id } = await host.api<{ id: string }>("threads.create", {
    project,
    environment: "local",
  });
  // A message lists the thread. This one only gets a question, so no agent starts.
  await host.api("threads.send", { thread: id, text: "/automation", choices: { agent: "fake" } });
  await host.api("threads.rename", { thread: id, title: LONG_THREAD });

  const db = new DatabaseSync(join(world.rotaHome, "rota.db"), { timeout: 10_000 });
  const insert = db.prepare(
    "INSERT INTO entries (thread_id, at, revision, undecided, body) VALUES (?, ?, 0, 0, ?)",
  );
  db.exec("BEGIN IMMEDIATE");
  for (let number = 1; number <= messages; number++) {
    insert.run(id, Date.now(), JSON.stringify(body(number)));
  }
  db.exec("COMMIT");
  db.close();
}
