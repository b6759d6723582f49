import {
  BookOpen,
  Brain,
  ChartColumn,
  Clock,
  Files,
  FolderOpen,
  Gauge,
  Gift,
  Hammer,
  Layers,
  ListChecks,
  MessagesSquare,
  Plug,
  Settings2,
  ShieldCheck,
  Sprout,
  SquarePen,
  type LucideIcon,
} from "lucide-react";
import { usePersonal } from "@/api/session";
import type { Agent } from "@/api/types";
import { hasLevel, type Level } from "./levels";
import { usePageText } from "./pageText";

type Text = ReturnType<typeof usePageText>;

interface AgentPage {
  path: Exclude<keyof Text, "groups">;
  least: Level;
  icon: LucideIcon;
  group?: keyof Text["groups"];
  /** `warren local` lacks it. */
  forTeams?: true;
}

const pages: AgentPage[] = [
  { path: "chat", least: "run", icon: SquarePen },
  { path: "build", least: "edit", icon: Hammer },
  { path: "files", least: "lost", icon: FolderOpen },
  { path: "lessons", least: "run", icon: Sprout, group: "learning" },
  { path: "memory", least: "run", icon: Brain, group: "learning" },
  { path: "proposals", least: "run", icon: Gift, group: "learning", forTeams: true },
  { path: "skills", least: "run", icon: BookOpen, group: "abilities" },
  { path: "knowledge", least: "run", icon: Files, group: "abilities" },
  { path: "tools", least: "run", icon: Plug, group: "abilities" },
  { path: "schedules", least: "run", icon: Clock, group: "abilities" },
  { path: "channels", least: "owner", icon: MessagesSquare, group: "manage", forTeams: true },
  { path: "checks", least: "edit", icon: ListChecks, group: "manage" },
  { path: "versions", least: "edit", icon: Layers, group: "manage", forTeams: true },
  { path: "scorecard", least: "edit", icon: Gauge, group: "manage", forTeams: true },
  { path: "usage", least: "edit", icon: ChartColumn, group: "manage" },
  { path: "permissions", least: "run", icon: ShieldCheck, group: "manage" },
  { path: "settings", least: "fork", icon: Settings2, group: "manage" },
];

/** The pages of an agent that the user may open. */
export function useAgentPages(agent: Agent | undefined) {
  const text = usePageText();
  const personal = usePersonal();
  if (!agent) return [];
  return pages
    .filter(({ least, forTeams }) => hasLevel(agent, least) && !(forTeams && personal))
    .map((page) => ({ ...page, to: `/agents/${agent.id}/${page.path}`, label: text[page.path] }));
}
