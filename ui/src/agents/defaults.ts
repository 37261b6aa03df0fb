/** What an automation gets where it names nothing. The host decides this again for every run. */
import type { AgentInfo, Defaults } from "@/api/types";

/** `layers` is the project's defaults, then those in Settings. */
export function defaultAgent(layers: Defaults[], agents: AgentInfo[]): AgentInfo | undefined {
  const named = layers.find((layer) => layer.agent)?.agent;
  return named ? agents.find(({ id }) => id === named) : agents[0];
}

/** The first installed agent, where the default is not installed. */
export function standInAgent(layers: Defaults[], agents: AgentInfo[]): AgentInfo | undefined {
  return defaultAgent(layers, agents)?.program ? undefined : agents.find(({ program }) => program);
}

export function defaultModel(layers: Defaults[], agent: string | undefined): string | null {
  return layers.find((layer) => layer.agent === agent && layer.model)?.model ?? null;
}
