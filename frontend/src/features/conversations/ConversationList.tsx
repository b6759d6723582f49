import { useInfiniteQuery } from "@tanstack/react-query";
import { ShowMore } from "@/components/ShowMore";
import { emptyIfLost } from "@/features/agents/emptyIfLost";
import { Loaded } from "@/features/requests/Loaded";
import { ConversationRow } from "./ConversationRow";
import { conversationsQuery } from "./queries";
import { useText } from "./text";

export function ConversationList({ agentId, lost }: { agentId: string; lost: boolean }) {
  const text = useText();
  const conversations = useInfiniteQuery(conversationsQuery(agentId));
  return (
    <>
      <p className="px-2.5 pt-4 pb-1 text-xs font-medium text-muted">{text.conversations}</p>
      <div className="min-h-24 flex-1 overflow-y-auto pb-2">
        <Loaded query={emptyIfLost(conversations, lost)}>
          {(list) =>
            list.length === 0 ? (
              <p className="px-2.5 py-1.5 text-muted">{text.none}</p>
            ) : (
              <ul aria-label={text.conversations} className="grid grid-cols-1 gap-0.5">
                {list.map((conversation) => (
                  <ConversationRow key={conversation.id} conversation={conversation} lost={lost} />
                ))}
              </ul>
            )
          }
        </Loaded>
        <ShowMore query={conversations} />
      </div>
    </>
  );
}
