import { create } from "zustand";
import { whenUserLeaves } from "@/api/queryClient";
import { ancestorsOf } from "./paths";

type Flags = Record<string, boolean>;

const useExpanded = create<Flags>(() => ({}));
const useChanged = create<Flags>(() => ({}));

whenUserLeaves(() => {
  useExpanded.setState({}, true);
  useChanged.setState({}, true);
});

const keyOf = (agentId: string, path: string) => `${agentId}/${path}`;

const flags = (agentId: string, paths: string[], on: boolean) =>
  Object.fromEntries(paths.map((path) => [keyOf(agentId, path), on]));

export function useIsExpanded(agentId: string) {
  const all = useExpanded();
  return (folder: string) => all[keyOf(agentId, folder)] ?? false;
}

/** Whether the agent has changed the file since the user last opened it. */
export const useIsChanged = (agentId: string, path: string) =>
  useChanged((all) => all[keyOf(agentId, path)] ?? false);

export function setExpanded(agentId: string, folder: string, expanded: boolean) {
  useExpanded.setState(flags(agentId, [folder], expanded));
}

/** Expands the folders that lead to these paths. */
export function reveal(agentId: string, paths: string[]) {
  useExpanded.setState(flags(agentId, paths.flatMap(ancestorsOf), true));
}

export function markChanged(agentId: string, paths: string[]) {
  reveal(agentId, paths);
  useChanged.setState(flags(agentId, paths, true));
}

export function markSeen(agentId: string, path: string) {
  useChanged.setState(flags(agentId, [path], false));
}
