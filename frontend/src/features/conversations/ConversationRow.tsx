import { useMutation } from "@tanstack/react-query";
import { Braces, Download, MessageCircleDashed, Pencil, Pin, PinOff, Trash2 } from "lucide-react";
import { useState } from "react";
import { NavLink, useMatch, useNavigate } from "react-router";
import type { Conversation } from "@/api/types";
import { Menu } from "@/components/Menu";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { NameDialog } from "@/features/requests/NameDialog";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useCommonText } from "@/i18n/common";
import { deleteConversation, exportConversation, pinConversation, renameConversation } from "./queries";
import { useText } from "./text";

interface Props {
  conversation: Conversation;
  /** Its agent is lost, so it can be read and deleted but not changed. */
  lost: boolean;
}

export function ConversationRow({ conversation: { id, agentId, title, temporary, pinned }, lost }: Props) {
  const text = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);

  const { mutate: act, isPending } = useMutation({
    mutationFn: (action: () => Promise<void>) => action(),
    onError: useErrorToast(),
  });

  const name = title || text.untitled;
  const address = `/agents/${agentId}/chat/${id}`;
  const isOpen = useMatch(address);
  const remove = async () => {
    await deleteConversation(id);
    if (isOpen) await navigate(`/agents/${agentId}/chat`, { replace: true });
  };
  return (
    <li className="group flex items-center rounded-lg hover:bg-hover has-aria-[current]:bg-hover">
      <NavLink
        to={address}
        title={name}
        className="min-w-0 flex-1 truncate rounded-lg py-2 pl-2.5 -outline-offset-2"
      >
        {name}
      </NavLink>
      {pinned && <Pin role="img" aria-label={text.pinned} className="ml-1 size-3.5! text-muted" />}
      {temporary && (
        <MessageCircleDashed role="img" aria-label={text.temporary} className="ml-1 text-muted" />
      )}
      <Menu
        subject={name}
        className="row-action -outline-offset-2"
        busy={isPending}
        items={[
          !lost && { label: common.rename, icon: Pencil, onSelect: () => setDialog("rename") },
          !lost && {
            label: pinned ? text.unpin : text.pin,
            icon: pinned ? PinOff : Pin,
            onSelect: () => act(() => pinConversation(id, !pinned)),
          },
          {
            label: text.exportMarkdown,
            icon: Download,
            onSelect: () => act(() => exportConversation(id, name, "markdown")),
          },
          {
            label: text.exportTranscript,
            icon: Braces,
            onSelect: () => act(() => exportConversation(id, name, "jsonl")),
          },
          { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
        ]}
      />
      {dialog === "rename" && (
        <NameDialog
          title={text.rename}
          label={text.title}
          initial={title}
          submitLabel={common.rename}
          action={(to) => renameConversation(id, to)}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog name={name} description={text.deleteHint} action={remove} onClose={close} />
      )}
    </li>
  );
}
