// The test's side of the fake agent: sets its rules and reads its log.
import { join } from "node:path";
import { AgentFiles } from "./files.ts";
import type { FakeStep, LogEntry, Rules } from "./rules.ts";

export class FakeAgent {
  static readonly command = ["node", join(import.meta.dirname, "main.ts")];
  readonly #files: AgentFiles;
  readonly #rules: Rules = { rules: [], signedOut: false };

  constructor(home: string) {
    this.#files = new AgentFiles(home);
  }

  /** Prompts that hold `when` play these steps; "" is in all. The latest match given wins. */
  on(when: string, ...steps: FakeStep[]): void {
    this.#rules.rules.unshift({ when, steps });
    this.#files.save("rules", this.#rules);
  }

  setSignedOut(signedOut: boolean): void {
    this.#rules.signedOut = signedOut;
    this.#files.save("rules", this.#rules);
  }

  log<Event extends LogEntry["event"]>(event: Event): Extract<LogEntry, { event: Event }>[] {
    return this.#files
      .entries()
      .filter((entry): entry is Extract<LogEntry, { event: Event }> => entry.event === event);
  }
}
