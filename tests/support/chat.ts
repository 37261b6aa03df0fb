// One thread, used through the host's API as the composer does.
import { expect } from "@playwright/test";
import type {
  Card,
  Choices,
  Entry,
  EntryBody,
  EntryPage,
  Environment,
  Project,
  Sent,
  Thread,
} from "../../ui/src/api/types.ts";
import type { Host } from "./host.ts";

export class Chat {
  /** Replace it after a restart. */
  host: Host;
  readonly id: string;

  constructor(host: Host, id: string) {
    this.host = host;
    this.id = id;
  }

  static async open(host: Host, path: string, environment: Environment = "worktree") {
    const project = await host.api<Project>("projects.add", { path });
    const thread = await host.api<Thread>("threads.create", { project: project.id, environment });
    return new Chat(host, thread.id);
  }

  get(): Promise<Thread> {
    return this.host.api("threads.get", { thread: this.id });
  }

  /** Gives the card, if the message made one instead of a turn. */
  async send(text: string, choices: Partial<Choices> = {}): Promise<Card | undefined> {
    const request = { thread: this.id, text, choices: { agent: "fake", ...choices } };
    const body = (await this.host.api<Sent>("threads.send", request)).card?.body;
    return body?.kind === "card" ? body.card : undefined;
  }

  /** Sends a message and waits for its turn to end. */
  async say(text: string, choices: Partial<Choices> = {}): Promise<void> {
    await this.send(text, choices);
    await this.reaches("idle");
  }

  async reaches(activity: Thread["activity"]): Promise<void> {
    await expect.poll(async () => (await this.get()).activity).toBe(activity);
  }

  async entries(): Promise<Entry[]> {
    return (await this.host.api<EntryPage>("threads.transcript", { thread: this.id })).entries;
  }

  async bodies<Kind extends EntryBody["kind"]>(kind: Kind) {
    return (await this.entries())
      .map(({ body }) => body)
      .filter((body): body is Extract<EntryBody, { kind: Kind }> => body.kind === kind);
  }
}
