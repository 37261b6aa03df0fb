/** What became of an agent's request, and who or what decided. */
import type { Decision, Ground } from "@/api/types";

export const DECIDERS = {
  person: "you",
  rule: "a rule",
  level: "the permission level",
  judge: "the judge",
  rota: "Rota",
};

export function decisionInWords(decision: Decision | null, ground: Ground | null): string {
  const by = ground ? ` by ${DECIDERS[ground.by]}` : "";
  switch (decision) {
    case "allowed":
      return `Allowed${by}`;
    case "denied":
      return `Denied${by}`;
    case "expired":
      return "Not answered in time";
    case "withdrawn":
      return "Withdrawn";
    case null:
      return "Being decided";
  }
}
