/** What an agent offers. An installed agent that was never asked is started for a moment to find out. */
import { useQuery } from "@tanstack/react-query";
import { call } from "@/api/transport";
import type { AgentInfo } from "@/api/types";

export function useCheck(agent: AgentInfo | undefined) {
  const id = agent?.id ?? "";
  const query = useQuery({
    queryKey: ["agents.check", { agent: id }, agent?.program],
    queryFn: () => call("agents.check", { agent: id }),
    enabled: Boolean(agent?.program) && !agent?.check && !agent?.installing,
    gcTime: 0,
  });
  return {
    check: agent?.check ?? query.data?.check ?? null,
    checking: query.isFetching,
    failure: query.error,
    checkAgain: () => void query.refetch(),
  };
}
