import { useMutation } from "@tanstack/react-query";
import { ArrowUp, Paperclip, Square } from "lucide-react";
import type { ClipboardEvent, KeyboardEvent } from "react";
import TextareaAutosize from "react-textarea-autosize";
import { IconButton } from "@/components/Button";
import { FilePicker } from "@/components/FilePicker";
import { Form } from "@/components/Form";
import { isImeKey } from "@/components/ime";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { picked } from "@/hooks/incomingFiles";
import { ContextButton } from "./context/ContextButton";
import { DraftAttachments } from "./DraftAttachments";
import { editDraft, useDraft } from "./drafts";
import { isTouch, sends } from "./keys";
import { ModelPicker } from "./ModelPicker";
import { cancelRun } from "./queries";
import { SkillOptions } from "./SkillOptions";
import { useText } from "./text";
import { isUnfinished, type Transcript } from "./transcript";
import { useAttach } from "./useAttach";
import { useChat } from "./useChat";
import { useSend } from "./useSend";
import { useSkillCompletion } from "./useSkillCompletion";

export function Composer({ transcript }: { transcript?: Transcript }) {
  const text = useText();
  const { agent, conversationId, draftKey } = useChat();
  const draft = useDraft(draftKey);
  const attach = useAttach();
  const send = useSend();
  const completion = useSkillCompletion();
  const activeRunId = transcript?.runs.find(isUnfinished)?.id;
  const stop = useMutation({ mutationFn: cancelRun, onError: useErrorToast() });

  const ready =
    (draft.text.trim() !== "" || draft.attachments.length > 0) && !attach.uploading && !send.pending;
  const submit = () => {
    if (ready) send.start();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isImeKey(event.nativeEvent) || completion.takes(event) || !sends(event)) return;
    event.preventDefault();
    submit();
  };
  const onPaste = (event: ClipboardEvent) => {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach.add(picked([...files]));
  };

  return (
    <>
      <ErrorNotice error={send.error} />
      <SkillOptions completion={completion} />
      <Form
        onSubmit={submit}
        className="rounded-2xl border border-line-strong bg-surface p-2 shadow-sm has-[textarea:focus]:border-accent"
      >
        <DraftAttachments draftKey={draftKey} />
        <TextareaAutosize
          aria-label={text.message}
          placeholder={text.messagePlaceholder(agent.name)}
          autoFocus={!isTouch()}
          maxRows={10}
          className="block w-full resize-none px-2 pt-1.5 pb-2.5 text-base outline-none sm:text-[0.9375rem]"
          value={draft.text}
          onChange={({ target }) => editDraft(draftKey, { text: target.value })}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          {...completion.field}
        />
        <div className="flex items-center gap-1.5">
          <FilePicker icon={Paperclip} label={text.attach} busy={attach.uploading} onFiles={attach.add} />
          <ModelPicker />
          {conversationId && transcript && (
            <ContextButton conversationId={conversationId} transcript={transcript} />
          )}
          {activeRunId && (
            <IconButton
              variant="secondary"
              icon={Square}
              label={text.stop}
              className="*:size-3! *:fill-current"
              onClick={() => stop.mutate(activeRunId)}
            />
          )}
          <IconButton
            type="submit"
            variant="primary"
            icon={ArrowUp}
            label={text.send}
            busy={send.pending}
            disabled={!ready}
          />
        </div>
      </Form>
    </>
  );
}
