/** Who answers the next message: the thread's choices, under what the person has picked since. */
import { defaultAgent, defaultModel, standInAgent } from "@/agents/defaults";
import { useCall, useDefaults } from "@/api/queries";
import type { Choices, Thread } from "@/api/types";
import { useUnsent } from "./unsent";

export type Choosing = ReturnType<typeof useChoices>;

export function useChoices(project: string, thread?: Thread) {
  const [picked, setPicked] = useUnsent(thread?.id ?? project, "picked");
  const agents = useCall("agents.list", {}).data ?? [];
  const layers = useDefaults(project);
  const fallback = standInAgent(layers, agents) ?? defaultAgent(layers, agents);
  const id = thread?.agent ?? picked.agent ?? fallback?.id ?? null;
  // A run may have given the thread another agent, which has other models.
  const fitting = picked.agent && picked.agent !== id ? {} : picked;
  const choices: Choices = {
    model: thread?.model ?? null,
    model_options: thread?.model_options ?? {},
    permissions: thread?.permissions ?? "ask",
    ...fitting,
    agent: id,
  };
  return {
    choices,
    agents,
    agent: agents.find((agent) => agent.id === id),
    agentIsFixed: Boolean(thread?.agent),
    inheritedModel: defaultModel(layers, id ?? undefined),
    pick: (part: Partial<Choices>) => setPicked({ ...fitting, agent: id, ...part }),
  };
}
