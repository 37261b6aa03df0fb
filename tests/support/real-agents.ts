// Points each real agent at the scripted model, with a dummy key and as few retries as it allows.
import { join } from "node:path";
import { agentProgram } from "./programs.ts";
import type { World } from "./world.ts";

export type RealAgent = "claude" | "codex" | "opencode" | "gemini" | "qwen";

/** Each with the tags of its tests. */
export const REAL_AGENTS: { agent: RealAgent; tag: string[] }[] = [
  { agent: "claude", tag: [] },
  { agent: "codex", tag: [] },
  { agent: "opencode", tag: [] },
  { agent: "gemini", tag: ["@long"] },
  { agent: "qwen", tag: ["@long"] },
];

interface Setup {
  command: string;
  env: Record<string, string>;
  /** Paths are relative to HOME. */
  files?: Record<string, string>;
}

const quiet = { privacy: { usageStatisticsEnabled: false }, telemetry: { enabled: false } };

const setups: Record<RealAgent, (url: string, home: string) => Setup> = {
  claude: (url) => ({
    command: "claude-agent-acp",
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
      ENABLE_TOOL_SEARCH: "false",
    },
  }),
  codex: (url, home) => ({
    command: "codex-acp",
    env: { CODEX_HOME: join(home, ".codex"), SCRIPTED_API_KEY: "dummy", NO_BROWSER: "1" },
    files: {
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false }

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = 0
`,
    },
  }),
  opencode: (url) => ({
    command: "opencode",
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      npm_config_offline: "true",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        autoupdate: false,
        share: "disabled",
        enabled_providers: ["scripted"],
        model: "scripted/m1",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: "dummy" },
            models: {
              m1: { limit: { context: 100_000, output: 4000 }, cost: { input: 3, output: 15 } },
            },
          },
        },
      }),
    },
  }),
  gemini: (url) => ({
    command: "gemini",
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: "dummy",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    },
    files: {
      ".gemini/settings.json": JSON.stringify({
        ...quiet,
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
        // With no model named, Gemini asks another model to choose one.
        model: { name: "gemini-2.5-pro" },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    },
  }),
  qwen: (url) => ({
    command: "qwen",
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "dummy", OPENAI_MODEL: "m1" },
    files: {
      ".qwen/settings.json": JSON.stringify({
        ...quiet,
        general: { enableAutoUpdate: false },
        model: { generationConfig: { maxRetries: 0 } },
        // A request for suggestions looks like a turn of its own.
        ui: { enableFollowupSuggestions: false },
        security: { auth: { selectedType: "openai" } },
      }),
    },
  }),
};

/** Puts the agent on ROTA_PATH. A host sees its environment only if it starts afterwards. */
export function installRealAgent(world: World, agent: RealAgent, modelUrl: string): void {
  const { command, env, files = {} } = setups[agent](modelUrl, world.home);
  world.link(agentProgram(command));
  Object.assign(world.env, env);
  // Codex runs commands in a login shell, where the system's profile would replace PATH.
  world.write(join(world.home, ".profile"), `PATH=${world.bin}\n`);
  for (const [path, content] of Object.entries(files)) world.write(join(world.home, path), content);
}
