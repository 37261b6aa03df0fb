// JSON-RPC over stdin and stdout, with nothing to load, so that the fake agent starts fast.
import { createInterface } from "node:readline";

export const AUTH_REQUIRED = { code: -32000, message: "Authentication required" };

export class RpcError extends Error {
  readonly code: number;

  constructor({ code, message }: { code: number; message: string }) {
    super(message);
    this.code = code;
  }
}

const awaited = new Map<number, (result: unknown) => void>();
let lastId = 0;

export function send(message: object): void {
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
}

export function request(method: string, params: object): Promise<unknown> {
  send({ id: ++lastId, method, params });
  return new Promise((resolve) => awaited.set(lastId, resolve));
}

export function serve<Params>(handlers: Record<string, (params: Params) => unknown>): void {
  createInterface({ input: process.stdin }).on("line", async (line) => {
    const { id, method, params, result } = JSON.parse(line);
    if (method === undefined) return awaited.get(id)?.(result);
    const reply = (body: object) => id === undefined || send({ id, ...body });
    try {
      const handler = handlers[method];
      if (!handler) throw new RpcError({ code: -32601, message: `No method ${method}` });
      reply({ result: (await handler(params)) ?? {} });
    } catch (error) {
      const { code, message } =
        error instanceof RpcError ? error : { code: -32603, message: String(error) };
      reply({ error: { code, message } });
    }
  });
}
