import { useQuery } from "@tanstack/react-query";
import { useMatch } from "react-router";
import { Avatar } from "@/components/Avatar";
import { NavGroup, NavItem } from "@/components/NavItem";
import { ConversationList } from "@/features/conversations/ConversationList";
import { isLost } from "./levels";
import { useAgentPages } from "./pages";
import { usePageText } from "./pageText";
import { agentQuery } from "./queries";

/** The open agent's part of the sidebar. Most of its pages are folded away, to leave room for conversations. */
export function AgentNav({ agentId }: { agentId: string }) {
  const text = usePageText();
  const { data: agent } = useQuery(agentQuery(agentId));
  const pages = useAgentPages(agent);
  const current = useMatch("/agents/:agentId/:page/*")?.params.page;
  if (!agent) return null;
  const linesOf = (group: string | undefined) =>
    pages
      .filter((page) => page.group === group)
      .map(({ path, to, icon, label }) => (
        <NavItem key={path} to={to} end={path === "chat"} icon={icon}>
          {label}
        </NavItem>
      ));
  return (
    <>
      <p className="mt-2 flex items-center gap-2 border-t px-1.5 pt-3 pb-1.5 font-semibold">
        <Avatar name={agent.name} />
        <span className="truncate">{agent.name}</span>
      </p>
      {linesOf(undefined)}
      {Object.entries(text.groups).map(([group, label]) => (
        <NavGroup
          key={group}
          label={label}
          current={pages.some((page) => page.group === group && page.path === current)}
        >
          {linesOf(group)}
        </NavGroup>
      ))}
      <ConversationList agentId={agentId} lost={isLost(agent)} />
    </>
  );
}
