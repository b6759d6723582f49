import { useInfiniteQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/Button";
import { onDemand } from "@/components/onDemand";
import { ShowMore } from "@/components/ShowMore";
import { emptyIfLost } from "@/features/agents/emptyIfLost";
import { Loaded } from "@/features/requests/Loaded";
import { ConversationRow } from "./ConversationRow";
import { conversationsQuery } from "./queries";
import { useText } from "./text";

const SearchDialog = onDemand(async () => (await import("./SearchDialog")).SearchDialog);

export function ConversationList({ agentId, lost }: { agentId: string; lost: boolean }) {
  const text = useText();
  const conversations = useInfiniteQuery(conversationsQuery(agentId));
  // Only a list that goes on may have pinned ones that are not loaded.
  const more = conversations.hasNextPage;
  const pinned = useInfiniteQuery({ ...conversationsQuery(agentId, true), enabled: more });
  const [searching, setSearching] = useState(false);
  return (
    <>
      <div className="mt-2 flex h-8 shrink-0 items-center justify-between pl-2.5">
        <p className="text-xs font-medium text-muted">{text.conversations}</p>
        <IconButton icon={Search} label={text.search} onClick={() => setSearching(true)} />
        {searching && <SearchDialog agentId={agentId} onClose={() => setSearching(false)} />}
      </div>
      <div className="min-h-24 flex-1 overflow-y-auto pb-2">
        <Loaded query={emptyIfLost(conversations, lost)}>
          {(list) => {
            const first = (more ? pinned.data : undefined) ?? list.filter((one) => one.pinned);
            const rest = list.filter(({ id }) => !first.some((one) => one.id === id));
            return list.length === 0 ? (
              <p className="px-2.5 py-1.5 text-muted">{text.none}</p>
            ) : (
              <ul aria-label={text.conversations} className="grid grid-cols-1 gap-0.5">
                {[...first, ...rest].map((conversation) => (
                  <ConversationRow key={conversation.id} conversation={conversation} lost={lost} />
                ))}
              </ul>
            );
          }}
        </Loaded>
        <ShowMore query={conversations} />
      </div>
    </>
  );
}
