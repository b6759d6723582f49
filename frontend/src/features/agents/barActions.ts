import { GitFork, Send, Share2 } from "lucide-react";
import { create } from "zustand";
import type { Agent } from "@/api/types";
import { hasLevel } from "./levels";

/** What the user may do with an agent, from its bar or the command palette. Each opens a dialog. */
export function barActions(agent: Agent) {
  const owns = hasLevel(agent, "owner");
  const actions = [
    { dialog: "fork", icon: GitFork, allowed: hasLevel(agent, "fork") && !owns },
    { dialog: "publish", icon: Send, allowed: hasLevel(agent, "edit") },
    { dialog: "share", icon: Share2, allowed: owns },
  ] as const;
  return actions.filter(({ allowed }) => allowed);
}

type BarDialog = ReturnType<typeof barActions>[number]["dialog"];

export const useBarDialog = create<BarDialog | undefined>(() => undefined);

export const setBarDialog = (dialog?: BarDialog) => useBarDialog.setState(dialog, true);
