/** Installs an agent's adapter, and follows its progress. */
import { useEffect, useState } from "react";
import { useAction } from "@/api/queries";
import { subscribe } from "@/api/transport";
import type { AgentInfo } from "@/api/types";
import { plainOutput } from "@/format/terminal";

export function useInstall({ id, installing }: AgentInfo) {
  const action = useAction("agents.install");
  const [line, setLine] = useState("");
  useEffect(
    () =>
      subscribe((event) => {
        if (event.type === "install_progress" && event.agent === id) setLine(plainOutput(event.line));
      }),
    [id],
  );
  return {
    /** Null unless it is being installed. */
    progress: installing || action.isPending ? line || "Installing…" : null,
    failure: action.error,
    install() {
      setLine("");
      action.mutate({ agent: id });
    },
  };
}
