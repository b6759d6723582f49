import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Loading } from "@/components/Loading";
import { fetchSoon, onDemand } from "@/components/onDemand";
import { isLost } from "@/features/agents/levels";
import { Loaded } from "@/features/requests/Loaded";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { NoModelNotice } from "@/features/models/NoModelNotice";
import { useFileDrop } from "@/hooks/useFileDrop";
import { Composer } from "./Composer";
import { KeptConversations } from "./KeptConversations";
import { transcriptQuery } from "./queries";
import { TemporaryNote } from "./Temporary";
import { UnsentDraft } from "./UnsentDraft";
import { useAttach } from "./useAttach";
import { useChat } from "./useChat";
import { Welcome } from "./Welcome";

// With Markdown, this is the largest part of a chat, and a new one has no need of it yet.
const loadMessages = async () => (await import("./Messages")).Messages;
const Messages = onDemand(loadMessages, <Loading />);
fetchSoon(loadMessages);

export function Chat() {
  const { agent, conversationId } = useChat();
  const lost = isLost(agent);
  const transcript = useQuery(transcriptQuery(conversationId));
  const drop = useFileDrop(useAttach().add, useErrorToast());
  return (
    <div
      className={clsx("flex min-h-0 flex-1 flex-col", drop.over && "bg-accent-soft")}
      {...(!lost && drop.handlers)}
    >
      <div className="relative flex min-h-0 flex-1 flex-col">
        {conversationId ? (
          <Loaded query={transcript}>
            {(loaded) => (
              <Messages key={conversationId} conversationId={conversationId} transcript={loaded} />
            )}
          </Loaded>
        ) : lost ? (
          <KeptConversations />
        ) : (
          <Welcome />
        )}
      </div>
      <div className="mx-auto grid w-full max-w-3xl grid-cols-1 gap-2 px-3 pb-3 md:px-5 md:pb-5">
        {lost ? (
          <UnsentDraft />
        ) : (
          <>
            <NoModelNotice />
            <TemporaryNote />
            <Composer transcript={transcript.data} />
          </>
        )}
      </div>
    </div>
  );
}
