/** A connection as it is being typed, and the one that it makes. */
import { join } from "shlex";
import type { ConnectionSpec, Login, McpServer } from "@/api/types";
import { commandWords, lines, optional, type Pair, toPairs, variables } from "@/format/typed";

/** `address` is a command or a URL, and `pairs` are its variables or its headers. */
export type ServerDraft = { kind: McpServer["kind"]; name: string; address: string; pairs: Pair[] };

export type ConnectionDraft = {
  name: string;
  login: Login["kind"] | "none";
  profile: string;
  secrets: string[];
  paths: string;
  servers: ServerDraft[];
  outside_text: boolean;
};

export const BLANK_CONNECTION: ConnectionSpec = {
  name: "",
  login: null,
  secrets: [],
  paths: [],
  servers: [],
  outside_text: false,
};

function draftServer(server: McpServer): ServerDraft {
  const { kind, name } = server;
  return server.kind === "http"
    ? { kind, name, address: server.url, pairs: toPairs(server.headers) }
    : { kind, name, address: join(server.command), pairs: toPairs(server.env) };
}

function toServer({ kind, name, address, pairs }: ServerDraft): McpServer {
  const named = variables(pairs, "servers");
  return kind === "http"
    ? { kind, name: name.trim(), url: address.trim(), headers: named }
    : { kind, name: name.trim(), command: commandWords(address, "servers"), env: named };
}

export function draftConnection({
  name,
  login,
  secrets,
  paths,
  servers,
  outside_text,
}: ConnectionSpec): ConnectionDraft {
  return {
    name,
    login: login?.kind ?? "none",
    profile: (login?.kind === "aws" && login.profile) || "",
    secrets,
    paths: paths.join("\n"),
    servers: servers.map(draftServer),
    outside_text,
  };
}

export function toConnection({
  name,
  login,
  profile,
  secrets,
  paths,
  servers,
  outside_text,
}: ConnectionDraft): ConnectionSpec {
  const logins = {
    none: null,
    github: { kind: "github" },
    aws: { kind: "aws", profile: optional(profile) },
  } as const;
  return {
    name: name.trim(),
    login: logins[login],
    secrets,
    paths: lines(paths),
    servers: servers.map(toServer),
    outside_text,
  };
}
