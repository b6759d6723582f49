import { CircleUser, LayoutGrid, LibraryBig, MessageSquare, Shield } from "lucide-react";
import { Link, useMatch } from "react-router";
import { useSession } from "@/api/session";
import { NavItem } from "@/components/NavItem";
import { AgentNav } from "@/features/agents/AgentNav";
import { InboxLink } from "@/features/approvals/InboxLink";
import { useUser } from "@/features/auth/useUser";
import { NoticesLink } from "@/features/notices/NoticesLink";
import { AdminNav } from "./AdminNav";
import { Logo } from "./Logo";
import { PaletteButton } from "./palette/PaletteHost";
import { useText } from "./text";

export function Sidebar() {
  const text = useText();
  const user = useUser();
  const { personalAgentId } = useSession();
  const administering = useMatch("/admin/*") !== null && user.admin;
  const agentId =
    useMatch("/agents/:agentId/*")?.params.agentId ?? (administering ? undefined : personalAgentId);
  return (
    <nav
      aria-label={text.navigation}
      className="flex h-full flex-col gap-0.5 scroll-pb-24 overflow-y-auto bg-sunken px-2.5 pt-2.5"
    >
      <Link to="/" className="mb-2 rounded-lg px-1.5 py-1.5">
        <Logo />
      </Link>
      <PaletteButton />
      {personalAgentId ? (
        administering && (
          <NavItem to={`/agents/${personalAgentId}`} icon={MessageSquare}>
            {text.yourAgent}
          </NavItem>
        )
      ) : (
        <NavItem to="/agents" end icon={LayoutGrid}>
          {text.agents}
        </NavItem>
      )}
      <NavItem to="/library" icon={LibraryBig}>
        {text.library}
      </NavItem>
      <InboxLink />
      <NoticesLink />
      {agentId && <AgentNav key={agentId} agentId={agentId} />}
      {administering && <AdminNav />}
      <div className="sticky bottom-0 mt-auto grid grid-cols-1 gap-0.5 border-t bg-sunken pt-2 pb-2.5">
        {user.admin && (
          <NavItem to={personalAgentId ? "/admin/models" : "/admin"} end icon={Shield}>
            {text.administration}
          </NavItem>
        )}
        <NavItem to="/account" icon={CircleUser} aria-label={text.account(user.username)}>
          {user.username}
        </NavItem>
      </div>
    </nav>
  );
}
