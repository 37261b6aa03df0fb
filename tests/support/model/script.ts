// What the scripted model does in a turn, in terms that fit every agent.

/** Keeps the model from answering until the test releases it. */
export class Gate {
  readonly #reached = Promise.withResolvers<void>();
  readonly #released = Promise.withResolvers<void>();
  /** Settles when a request is waiting here. */
  readonly reached = this.#reached.promise;

  release(): void {
    this.#released.resolve();
  }

  pass(): Promise<void> {
    this.#reached.resolve();
    return this.#released.promise;
  }
}

export type ToolStep =
  /** Creates a file. A relative path starts at the agent's working folder. */
  | { write: string; content: string }
  /** With `escalate`, Codex asks to leave its own sandbox. The others have none. */
  | { run: string; escalate?: boolean }
  | { mcp: string; tool: string; arguments: Record<string, unknown> };

/** `say` ends the turn. `status` is an HTTP error, given again to every retry. */
export type Answer = ToolStep | { say: string } | { status: number };
export type Step = Answer | { hold: Gate };

/** The answer that follows so many tool results, once the gates just before it are open. */
export async function answerAfter(steps: Step[], toolResults: number): Promise<Answer | undefined> {
  let position = 0;
  for (const step of steps) {
    if ("hold" in step) {
      if (position === toolResults) await step.hold.pass();
    } else if (position++ === toolResults) {
      return step;
    }
  }
  return undefined;
}
