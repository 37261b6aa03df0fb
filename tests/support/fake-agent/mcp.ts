// Calls one tool of an MCP server over HTTP.

export interface McpServer {
  type?: string;
  name: string;
  url: string;
  headers: { name: string; value: string }[];
}

export async function callTool(server: McpServer, name: string, input: object): Promise<unknown> {
  const headers = new Headers(server.headers.map(({ name, value }) => [name, value]));
  headers.set("content-type", "application/json");
  headers.set("accept", "application/json, text/event-stream");

  async function post(message: object): Promise<string> {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    const response = await fetch(server.url, { method: "POST", headers, body });
    if (!response.ok) throw new Error(`MCP server ${server.name} answered ${response.status}`);
    const session = response.headers.get("mcp-session-id");
    if (session) headers.set("mcp-session-id", session);
    return response.text();
  }

  const protocolVersion = "2025-06-18";
  const clientInfo = { name: "fake", version: "1" };
  await post({
    id: 1,
    method: "initialize",
    params: { protocolVersion, capabilities: {}, clientInfo },
  });
  headers.set("mcp-protocol-version", protocolVersion);
  await post({ method: "notifications/initialized" });
  const text = await post({ id: 2, method: "tools/call", params: { name, arguments: input } });
  // The reply is plain JSON, or the last event of a stream.
  const reply = JSON.parse([...text.matchAll(/^data: ?(\{.*)$/gm)].at(-1)?.[1] ?? text);
  return reply.result ?? { isError: true, error: reply.error };
}
