import { useParams } from "react-router";
import { useAgent } from "@/features/agents/useAgent";
import { useUser } from "@/features/auth/useUser";

/** The chat that the address names. It has no conversation until its first message. */
export function useChat() {
  const agent = useAgent();
  const user = useUser();
  const { conversationId } = useParams();
  const draftKeyOf = (id = "new") => `${user.id}/${agent.id}/${id}`;
  return { agent, conversationId, draftKey: draftKeyOf(conversationId), draftKeyOf };
}
