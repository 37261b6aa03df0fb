/** The composer's choices, for the cards above it that can send a message too. */
import { createContext, useContext } from "react";
import type { Choices } from "@/api/types";

export const ChosenContext = createContext<Choices | undefined>(undefined);

export function useChosen() {
  return useContext(ChosenContext);
}
