import { useInfiniteQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { Link } from "react-router";
import type { Approval } from "@/api/types";
import { Avatar } from "@/components/Avatar";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { LoadedList } from "@/features/requests/LoadedList";
import { ApprovalCards } from "./ApprovalCards";
import { approvalsQuery } from "./queries";
import { useText } from "./text";

export function InboxPage() {
  const text = useText();
  const query = useInfiniteQuery(approvalsQuery);
  return (
    <Page title={text.approvals} description={text.approvalsHint}>
      <LoadedList query={query} empty={<Empty icon={Inbox} title={text.none} hint={text.noneHint} />}>
        {(approvals) =>
          [...new Set(approvals.map(({ conversationId }) => conversationId))].map((id) => (
            <WaitingConversation
              key={id}
              approvals={approvals.filter(({ conversationId }) => conversationId === id)}
            />
          ))
        }
      </LoadedList>
    </Page>
  );
}

function WaitingConversation({ approvals }: { approvals: Approval[] }) {
  const text = useText();
  if (!approvals[0]) return null;
  const { agentId, agentName, conversationId, conversationTitle } = approvals[0];
  const title = conversationTitle || text.untitled;
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-2.5">
      <h2 className="flex items-center gap-2">
        <Avatar name={agentName} />
        <span className="max-w-1/2 shrink-0 truncate font-semibold">{agentName}</span>
        <Link to={`/agents/${agentId}/chat/${conversationId}`} className="truncate link">
          {title}
        </Link>
      </h2>
      <ApprovalCards approvals={approvals} />
    </section>
  );
}
