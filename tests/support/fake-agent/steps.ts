// Plays one step of a fake agent's rule.
import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { act } from "./actions.ts";
import type { FakeStep } from "./rules.ts";
import type { Session } from "./session.ts";
import { AUTH_REQUIRED, RpcError } from "./wire.ts";

const HOUR = 3_600_000;

function stream(sessionUpdate: string, whole: string, session: Session): void {
  const size = Math.max(8, Math.ceil(whole.length / 20));
  for (const text of whole.match(new RegExp(`.{1,${size}}`, "gsu")) ?? []) {
    session.update({ sessionUpdate, content: { type: "text", text } });
  }
}

export async function play(step: FakeStep, session: Session): Promise<void> {
  const { signal } = session.turn;
  if ("say" in step) stream("agent_message_chunk", step.say, session);
  else if ("think" in step) stream("agent_thought_chunk", step.think, session);
  else if ("ask" in step) await act(step.ask, session, { ask: true });
  else if ("usage" in step) {
    const { tokens, costUsd } = step.usage;
    session.saved.costUsd += costUsd ?? 0;
    const cost =
      costUsd === undefined ? undefined : { amount: session.saved.costUsd, currency: "USD" };
    session.update({ sessionUpdate: "usage_update", used: tokens, size: 200_000, cost });
  } else if ("waitForFile" in step) {
    while (!existsSync(resolve(session.cwd, step.waitForFile)))
      await setTimeout(25, null, { signal });
  } else if ("hang" in step) {
    if (step.hang === "forever") process.on("SIGINT", () => {}).on("SIGTERM", () => {});
    await setTimeout(HOUR, null, step.hang === "forever" ? {} : { signal });
  } else if ("die" in step) {
    process.stderr.write(step.stderr ?? "");
    process.exit(step.die);
  } else if ("garbage" in step) process.stdout.write(`${step.garbage}\n`);
  else if ("daemon" in step) {
    const daemon = spawn("sleep", ["3600"], { detached: true, stdio: "ignore" });
    daemon.unref();
    writeFileSync(resolve(session.cwd, step.daemon), String(daemon.pid));
  } else if ("error" in step)
    throw new RpcError(step.error === "auth" ? AUTH_REQUIRED : step.error);
  else await act(step, session, { ask: false });
}
