import { expect, test } from "vitest";
import type { ConnectionSpec } from "@/api/types";
import { draftConnection, toConnection } from "./connection-draft";

test("Edit and Save change nothing in a connection", () => {
  const connection: ConnectionSpec = {
    name: "reports",
    login: { kind: "aws", profile: "read-only" },
    secrets: ["KEY"],
    paths: ["~/my reports", "/srv"],
    servers: [
      { kind: "stdio", name: "a", command: ["npx", "it's", "two words", "", "$HOME"], env: { A: "1" } },
      { kind: "http", name: "b", url: "https://example.com/mcp", headers: { Accept: "*/*" } },
    ],
    outside_text: true,
  };
  expect(toConnection(draftConnection(connection))).toStrictEqual(connection);
});
