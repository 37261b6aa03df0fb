/** The agents that Rota knows, and those that the user adds. */
import { Plus } from "lucide-react";
import { useState } from "react";
import { useCall } from "@/api/queries";
import { Button } from "@/components/button";
import { Section, Unloaded } from "@/components/page";
import { AgentRow } from "./agent-row";
import { AddAgentDialog } from "./custom-agent-dialogs";

export function AgentsSection() {
  const agents = useCall("agents.list", {});
  const [adding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      Add custom agent
    </Button>
  );
  return (
    <Section title="Agents" detail="Rota starts each agent with your own login." action={add}>
      {agents.data ? (
        <ul className="divide-y rounded-lg border">
          {agents.data.map((agent) => (
            <AgentRow key={agent.id} agent={agent} />
          ))}
        </ul>
      ) : (
        <Unloaded query={agents} />
      )}
      {adding && <AddAgentDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}
