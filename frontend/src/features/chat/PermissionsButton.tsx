import { useQuery } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/Badge";
import { IconButton } from "@/components/Button";
import { onDemand } from "@/components/onDemand";
import { conversationQuery, setConversationMode } from "@/features/conversations/queries";
import { useModeText } from "@/features/rules/modeText";
import { lookUp } from "@/i18n/translations";
import { editDraft, useDraft } from "./drafts";
import { useText } from "./text";
import { useChat } from "./useChat";

const ConversationDialog = onDemand(
  async () => (await import("@/features/rules/ConversationDialog")).ConversationDialog,
);

/** Shows the conversation's own mode and opens its permissions. Until there is one, the draft holds the mode. */
export function PermissionsButton() {
  const text = useText();
  const modes = useModeText();
  const chat = useChat();
  const draft = useDraft(chat.draftKey);
  const conversationId = chat.conversationId ?? draft.conversationId;
  const stored = useQuery(conversationQuery(conversationId)).data;
  const mode = stored?.permissionMode ?? draft.permissionMode ?? "";
  const [open, setOpen] = useState(false);
  async function saveMode(permissionMode: string) {
    if (conversationId) await setConversationMode(conversationId, permissionMode);
    if (!chat.conversationId) editDraft(chat.draftKey, { permissionMode });
  }
  return (
    <>
      {mode && <Badge accent>{lookUp(modes, mode)?.label ?? mode}</Badge>}
      <IconButton icon={ShieldCheck} label={text.permissions} onClick={() => setOpen(true)} />

      {open && (
        <ConversationDialog
          conversationId={conversationId}
          mode={mode}
          saveMode={saveMode}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
