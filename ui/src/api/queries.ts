/** Calls as React hooks. A query's key is its method and its request. */
import { QueryClient, useMutation, useQuery } from "@tanstack/react-query";
import type { Failure } from "./failure";
import { call, type Method, type Reply, type Request } from "./transport";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Failure;
  }
}

// Events say when a reply is stale. The host is local, so being offline does not matter.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

export function useCall<M extends Method>(method: M, request: Request<M>, enabled = true) {
  return useQuery({ queryKey: [method, request], queryFn: () => call(method, request), enabled });
}

export function useAction<M extends Method>(method: M, onSuccess?: (reply: Reply<M>) => unknown) {
  return useMutation({ mutationFn: (request: Request<M>) => call(method, request), onSuccess });
}

/** An action whose request is read from what was typed. A `Failure` thrown in reading shows as the host's do. */
export function useSubmit<M extends Method>(
  method: M,
  read: () => Request<M>,
  onSuccess?: (reply: Reply<M>) => unknown,
) {
  return useMutation({ mutationFn: () => call(method, read()), onSuccess });
}

export function useProject(id: string) {
  return useCall("projects.list", {}).data?.find((project) => project.id === id);
}

/** The project's defaults, then those in Settings. */
export function useDefaults(project: string) {
  const layers = [useProject(project)?.defaults, useCall("settings.get", {}).data?.defaults];
  return layers.filter((layer) => layer !== undefined);
}

/** Undefined with no id, and for a thread that was deleted. */
export function useThread(id: string | null | undefined) {
  const { data, error } = useCall("threads.get", { thread: id ?? "" }, Boolean(id));
  return error?.code === "not_found" ? undefined : data;
}

/** An agent's name as people know it. */
export function useAgentLabel(id: string | null) {
  return useCall("agents.list", {}).data?.find((agent) => agent.id === id)?.label ?? id;
}
