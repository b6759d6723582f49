import { createContext, use } from "react";
import type { Agent } from "@/api/types";

export const AgentContext = createContext<Agent | undefined>(undefined);

/** The agent that the address names. */
export function useAgent(): Agent {
  const agent = use(AgentContext);
  if (!agent) throw new Error("useAgent needs an AgentScope above it");
  return agent;
}
