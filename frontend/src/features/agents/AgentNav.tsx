import { useQuery } from "@tanstack/react-query";
import { FolderOpen, Settings2, SquarePen } from "lucide-react";
import { Avatar } from "@/components/Avatar";
import { NavItem } from "@/components/NavItem";
import { ConversationList } from "@/features/conversations/ConversationList";
import { agentQuery } from "./queries";
import { useText } from "./text";

/** The open agent's part of the sidebar. */
export function AgentNav({ agentId }: { agentId: string }) {
  const text = useText();
  const { data: agent } = useQuery(agentQuery(agentId));
  if (!agent) return null;
  return (
    <>
      <p className="mt-2 flex items-center gap-2 border-t px-1.5 pt-3.5 pb-2 font-semibold">
        <Avatar name={agent.name} />
        <span className="truncate">{agent.name}</span>
      </p>
      <NavItem to={`/agents/${agentId}/chat`} end icon={SquarePen}>
        {text.newChat}
      </NavItem>
      <NavItem to={`/agents/${agentId}/files`} icon={FolderOpen}>
        {text.workspace}
      </NavItem>
      <NavItem to={`/agents/${agentId}/settings`} icon={Settings2}>
        {text.settings}
      </NavItem>
      <ConversationList agentId={agentId} />
    </>
  );
}
