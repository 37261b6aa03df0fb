// A model provider on loopback that answers real agents from a script.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { chat } from "./chat.ts";
import type { Exchange } from "./dialect.ts";
import { gemini } from "./gemini.ts";
import { messages } from "./messages.ts";
import { responses } from "./responses.ts";
import { answerAfter, type Step } from "./script.ts";
import { currentTurn, type Turn } from "./turn.ts";

export type ModelRequest = Turn & { model: string; side: boolean; body: unknown };

function dialectFor(path: string): ((body: unknown) => Exchange) | undefined {
  const geminiModel = /\/models\/(.+):streamGenerateContent$/.exec(path)?.[1];
  if (geminiModel) return (body) => gemini(body, geminiModel);
  return { "/v1/messages": messages, "/v1/responses": responses, "/v1/chat/completions": chat }[
    path
  ];
}

function refuse(response: ServerResponse, status: number, message: string): void {
  const type = { 401: "authentication_error", 429: "rate_limit_error" }[status] ?? "api_error";
  // The headers shorten the retries of the agents that have no setting for them.
  response.writeHead(status, {
    "content-type": "application/json",
    "retry-after-ms": "1",
    "x-should-retry": "false",
  });
  response.end(JSON.stringify({ type: "error", error: { type, code: status, message } }));
}

export class ModelServer {
  readonly requests: ModelRequest[] = [];
  /** Requests that no script could answer. The fixture fails the test on any. */
  readonly faults: string[] = [];
  readonly #scripts: { marker: string; steps: Step[] }[] = [];
  #fallback: Step[] = [];
  readonly #server = createServer((request, response) => {
    this.#answer(request, response).catch((error: unknown) => {
      // An agent that is stopped in mid-request is no fault of the script.
      if (request.complete) this.faults.push(String(error));
      refuse(response, 400, String(error));
    });
  });

  static async start(): Promise<ModelServer> {
    const model = new ModelServer();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Every turn that holds no marker plays these steps from the start. */
  script(...steps: Step[]): void {
    this.#fallback = steps;
  }

  /** Turns whose prompt holds the marker play these steps. The latest match given wins. */
  scriptFor(marker: string, ...steps: Step[]): void {
    this.#scripts.unshift({ marker, steps });
  }

  /** The latest request of a turn, which holds all of that turn's tool results. */
  get latest(): ModelRequest {
    const request = this.requests.findLast(({ side }) => !side);
    if (!request) throw new Error("No turn has reached the model");
    return request;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const dialect = dialectFor(new URL(request.url ?? "/", this.url).pathname);
    if (!dialect || request.method !== "POST") return refuse(response, 404, "Not found");
    const body = await json(request);
    const exchange = dialect(body);
    const turn = currentTurn(exchange.history);
    this.requests.push({ ...turn, model: exchange.model, side: exchange.side, body });

    const answer = exchange.side ? { say: "Scripted side reply" } : await this.#next(turn);
    if ("status" in answer)
      return refuse(response, answer.status, `Scripted HTTP ${answer.status}`);
    const id = `call_${randomUUID().replaceAll("-", "")}`;
    const stream = "say" in answer ? exchange.say(answer.say) : exchange.call(answer, id);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(stream);
  }

  async #next({ prompt, toolResults }: Turn) {
    const steps =
      this.#scripts.find(({ marker }) => prompt.includes(marker))?.steps ?? this.#fallback;
    const answer = await answerAfter(steps, toolResults.length);
    if (!answer) throw new Error(`No step ${toolResults.length + 1} for: ${prompt.slice(-200)}`);
    return answer;
  }
}
