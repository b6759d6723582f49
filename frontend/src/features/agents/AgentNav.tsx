import { useQuery } from "@tanstack/react-query";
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
} from "lucide-react";
import { usePersonal } from "@/api/session";
import { Avatar } from "@/components/Avatar";
import { NavIcon, NavItem } from "@/components/NavItem";
import { ConversationList } from "@/features/conversations/ConversationList";
import { hasLevel, isLost } from "./levels";
import { agentQuery } from "./queries";
import { useText } from "./text";

/** The open agent's part of the sidebar. */
export function AgentNav({ agentId }: { agentId: string }) {
  const text = useText();
  const { data: agent } = useQuery(agentQuery(agentId));
  const forTeams = usePersonal() ? ["channels", "proposals", "versions", "scorecard"] : [];
  if (!agent) return null;
  const pages = [
    { path: "chat", least: "run", icon: SquarePen, label: text.newChat },
    { path: "build", least: "edit", icon: Hammer, label: text.builder },
    { path: "files", least: "lost", icon: FolderOpen, label: text.workspace },
    { path: "lessons", least: "run", icon: Sprout, label: text.lessons },
    { path: "proposals", least: "run", icon: Gift, label: text.proposals },
    { path: "memory", least: "run", icon: Brain, label: text.memory },
    { path: "skills", least: "run", icon: BookOpen, label: text.skills },
    { path: "knowledge", least: "run", icon: Files, label: text.knowledge },
    { path: "tools", least: "run", icon: Plug, label: text.tools },
    { path: "schedules", least: "run", icon: Clock, label: text.schedules },
  ] as const;
  // These are seldom opened, and as lines of their own would leave no room for conversations.
  const upkeep = [
    { path: "channels", least: "owner", icon: MessagesSquare, label: text.channels },
    { path: "checks", least: "edit", icon: ListChecks, label: text.checks },
    { path: "versions", least: "edit", icon: Layers, label: text.versions },
    { path: "scorecard", least: "edit", icon: Gauge, label: text.scorecard },
    { path: "usage", least: "edit", icon: ChartColumn, label: text.usage },
    { path: "permissions", least: "run", icon: ShieldCheck, label: text.permissions },
    { path: "settings", least: "fork", icon: Settings2, label: text.settings },
  ] as const;
  const seldom = upkeep.filter(({ path, least }) => hasLevel(agent, least) && !forTeams.includes(path));
  // An icon by itself saves no room, and looks like a line that has lost its name.
  const icons = seldom.length > 1 ? seldom : [];
  const lines = [...pages, ...seldom].filter(
    (page) =>
      hasLevel(agent, page.least) &&
      !forTeams.includes(page.path) &&
      !icons.some(({ path }) => path === page.path),
  );
  return (
    <>
      <p className="mt-2 flex items-center gap-2 border-t px-1.5 pt-3 pb-1.5 font-semibold">
        <Avatar name={agent.name} />
        <span className="truncate">{agent.name}</span>
      </p>
      {lines.map(({ path, icon, label }) => (
        <NavItem
          key={path}
          to={`/agents/${agentId}/${path}`}
          end={path !== "build" && path !== "proposals"}
          icon={icon}
        >
          {label}
        </NavItem>
      ))}
      <div className="flex shrink-0 gap-0.5">
        {icons.map(({ path, icon, label }) => (
          <NavIcon key={path} to={`/agents/${agentId}/${path}`} icon={icon} label={label} />
        ))}
      </div>
      <ConversationList agentId={agentId} lost={isLost(agent)} />
    </>
  );
}
