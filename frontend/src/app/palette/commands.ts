import { useInfiniteQuery, useQueries, useQuery } from "@tanstack/react-query";
import {
  Bell,
  Bot,
  Braces,
  CircleUser,
  Inbox,
  Languages,
  LayoutGrid,
  LibraryBig,
  LogOut,
  type LucideIcon,
  MessageSquare,
  Monitor,
  Moon,
  Plus,
  Sun,
  TextSearch,
  Trash2,
} from "lucide-react";
import { useMatch } from "react-router";
import { usePersonal, useSession } from "@/api/session";
import type { Agent } from "@/api/types";
import { useAccountTabs } from "@/features/account/tabs";
import { useText as useAccountText } from "@/features/account/text";
import { setTheme, type Theme, useTheme } from "@/features/account/theme";
import { useSignOut } from "@/features/account/useSignOut";
import { useAccessText } from "@/features/agents/accessText";
import { barActions, setBarDialog } from "@/features/agents/barActions";
import { isLost } from "@/features/agents/levels";
import { useAgentPages } from "@/features/agents/pages";
import { agentQuery, agentsQuery } from "@/features/agents/queries";
import { useText as useAgentText } from "@/features/agents/text";
import { useText as useApprovalText } from "@/features/approvals/text";
import { useUser } from "@/features/auth/useUser";
import { hitsQuery } from "@/features/conversations/queries";
import { useText as useReferenceText } from "@/features/reference/text";
import { useCommonText } from "@/i18n/common";
import { type Language, languages, setLanguage, useLanguage } from "@/i18n/language";
import { useAdminPages } from "../adminPages";
import { useText as useAppText } from "../text";
import { recentConversationsQuery } from "./queries";
import { useText } from "./text";

export interface Command {
  label: string;
  /** What it belongs to, which tells namesakes apart. */
  within?: string;
  icon: LucideIcon;
  /** An address, or an action. */
  does: string | (() => void);
}

const themeIcons = { light: Sun, dark: Moon, system: Monitor };

/** All that the palette offers, the nearest first. Conversations, of which there are many, wait for a search. */
export function useCommands(search: string) {
  const personalAgentId = useSession((session) => session.personalAgentId);
  const openId = useMatch("/agents/:agentId/*")?.params.agentId ?? personalAgentId ?? "";
  const { data: open } = useQuery({ ...agentQuery(openId), enabled: openId !== "" });
  const text = useText();
  const listed = useAgents("");
  const found = useAgents(search);
  const agents = [
    ...new Map(
      [...(open ? [open] : []), ...listed.agents, ...found.agents].map((agent) => [agent.id, agent]),
    ).values(),
  ];
  const talks = useQueries({
    queries: agents.map(({ id }) => ({ ...recentConversationsQuery(id), enabled: search !== "" })),
  });
  const commands: Command[] = [
    ...useAgentPages(open).map((page) => ({ ...page, within: open?.name, does: page.to })),
    ...useAgentActions(open),
    ...agents.map(({ id, name }) => ({ label: name, within: text.agent, icon: Bot, does: `/agents/${id}` })),
    ...usePages(),
    ...useActions(),
    ...agents.flatMap((agent, index) =>
      (talks[index]?.data?.conversations ?? []).map(({ id, title }) => ({
        label: title || agent.name,
        within: agent.name,
        icon: MessageSquare,
        does: `/agents/${agent.id}/chat/${id}`,
      })),
    ),
  ];
  // Only the open agent's, since each agent's search needs an index of its own and may call a model.
  const messages = useQuery({
    ...hitsQuery(openId, search),
    enabled: openId !== "" && search !== "",
    placeholderData: undefined,
  });
  const said: Command[] = (messages.data?.hits ?? []).map(({ conversationId, runId, title }) => ({
    label: title || (open?.name ?? ""),
    within: text.inMessages,
    icon: TextSearch,
    does: `/agents/${openId}/chat/${conversationId}#${runId}`,
  }));
  const queries = [...listed.queries, ...found.queries, ...talks, messages];
  return {
    commands,
    /** The server has matched these already. */
    said,
    busy: queries.some((query) => query.isFetching),
    error: queries.find((query) => query.error)?.error,
  };
}

function useAgents(search: string) {
  const queries = [
    useInfiniteQuery(agentsQuery("me", search)),
    useInfiniteQuery(agentsQuery("others", search)),
  ];
  return { queries, agents: queries.flatMap(({ data = [] }) => data) };
}

/** What the bar above the agent's pages offers. */
function useAgentActions(agent: Agent | undefined): Command[] {
  const text = useAccessText();
  if (usePersonal() || !agent || isLost(agent)) return [];
  return barActions(agent).map(({ dialog, icon }) => ({
    label: text[dialog],
    within: agent.name,
    icon,
    does: () => setBarDialog(dialog),
  }));
}

function usePages(): Command[] {
  const agents = useAgentText();
  const app = useAppText();
  const { account } = useAccountText();
  const { admin } = useUser();
  const personal = usePersonal();
  const adminPages = useAdminPages();
  const forTeams = [
    { label: app.agents, icon: LayoutGrid, does: "/agents" },
    { label: agents.newAgent, icon: Plus, does: "/new" },
    { label: agents.bin, icon: Trash2, does: "/bin" },
  ];
  return [
    ...(personal ? [] : forTeams),
    { label: app.library, icon: LibraryBig, does: "/library" },
    { label: useApprovalText().approvals, icon: Inbox, does: "/approvals" },
    { label: useCommonText().notices, icon: Bell, does: "/notices" },
    { label: useReferenceText().reference, icon: Braces, does: "/reference" },
    ...useAccountTabs().map(({ label, to }) => ({ label, within: account, icon: CircleUser, does: to })),
    ...(admin ? adminPages : []).map((page) => ({ ...page, within: app.administration, does: page.to })),
  ];
}

function useActions(): Command[] {
  const text = useText();
  const account = useAccountText();
  const [theme, language, personal, signOut] = [useTheme(), useLanguage(), usePersonal(), useSignOut()];
  return [
    ...(Object.keys(themeIcons) as Theme[])
      .filter((other) => other !== theme)
      .map((other) => ({
        label: text.themes[other],
        within: text.action,
        icon: themeIcons[other],
        does: () => setTheme(other),
      })),
    ...(Object.keys(languages) as Language[])
      .filter((other) => other !== language)
      .map((other) => ({
        label: languages[other],
        within: account.language,
        icon: Languages,
        does: () => setLanguage(other),
      })),
    ...(personal
      ? []
      : [{ label: account.signOut, within: text.action, icon: LogOut, does: () => signOut.mutate() }]),
  ];
}
