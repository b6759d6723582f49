import { History, Pencil } from "lucide-react";
import { lazy, memo, Suspense, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { UserMessage } from "@/api/types";
import { IconButton } from "@/components/Button";
import { CopyButton } from "@/components/CopyButton";
import { Fallback } from "@/components/Fallback";
import { isLost } from "@/features/agents/levels";
import { discardDraft, editDraft, useDraft } from "../drafts";
import { useChat } from "../useChat";
import { UserBubble } from "../UserBubble";
import { MessageEditor } from "./MessageEditor";
import { useText } from "./text";

const EarlierVersions = lazy(async () => ({ default: (await import("./EarlierVersions")).EarlierVersions }));

interface Props {
  runId: string;
  seq: number;
  message: UserMessage;
}

/** The user's message, with what can be done to it. An edit is a draft like any other, and so survives a reload. */
export const EditableMessage = memo(function EditableMessage({ runId, seq, message }: Props) {
  const text = useText();
  const { agent, draftKeyOf } = useChat();
  const key = draftKeyOf(runId);
  const draft = useDraft(key);
  const [looking, setLooking] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);

  if (draft.editing) {
    return (
      <MessageEditor
        runId={runId}
        value={draft.text}
        mayBeEmpty={message.attachments.length > 0}
        onChange={(value) => editDraft(key, { text: value })}
        onClose={() => {
          flushSync(() => discardDraft(key));
          opener.current?.focus();
        }}
      />
    );
  }
  return (
    <div className="group -mb-4 grid grid-cols-1">
      <UserBubble message={message} />
      <div className="flex justify-end">
        {message.text && <CopyButton value={message.text} className="row-action" />}
        {!isLost(agent) && !message.imported && (
          <IconButton
            ref={opener}
            icon={Pencil}
            label={text.edit}
            className="row-action"
            onClick={() => editDraft(key, { text: message.text, editing: true })}
          />
        )}
        {message.replacesFrom > 0 && (
          <Fallback to={<IconButton icon={History} label={text.earlier} disabled />}>
            <IconButton icon={History} label={text.earlier} onClick={() => setLooking(true)} />
            <Suspense>{looking && <EarlierVersions seq={seq} onClose={() => setLooking(false)} />}</Suspense>
          </Fallback>
        )}
      </div>
    </div>
  );
});
