import type { KeyboardEvent } from "react";
import TextareaAutosize from "react-textarea-autosize";
import { Button } from "@/components/Button";
import { Form } from "@/components/Form";
import { isImeKey } from "@/components/ime";
import { useCommonText } from "@/i18n/common";
import { sends } from "../keys";
import { useText } from "./text";
import { useReplace } from "./useReplace";

interface Props {
  runId: string;
  value: string;
  /** The message has attachments, and so needs no text. */
  mayBeEmpty: boolean;
  onChange: (value: string) => void;
  onClose: () => void;
}

function focusAtEnd(field: HTMLTextAreaElement | null) {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

export function MessageEditor({ runId, value, mayBeEmpty, onChange, onClose }: Props) {
  const text = useText();
  const common = useCommonText();
  const replace = useReplace(runId, value, onClose);
  const ready = (mayBeEmpty || value.trim() !== "") && !replace.busy;
  const submit = () => {
    if (ready) replace.start();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape" && !isImeKey(event.nativeEvent)) onClose();
    if (!sends(event)) return;
    event.preventDefault();
    submit();
  };
  return (
    <>
      <Form onSubmit={submit} className="rounded-2xl border border-accent bg-surface p-2">
        <TextareaAutosize
          aria-label={text.newText}
          ref={focusAtEnd}
          maxRows={14}
          className="block w-full resize-none px-2 pt-1.5 pb-2.5 text-base outline-none sm:text-[0.9375rem]"
          value={value}
          onChange={({ target }) => onChange(target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p className="grow basis-full pl-2 sm:basis-0 text-xs text-muted">{text.editHint}</p>
          <Button small variant="ghost" onClick={onClose}>
            {common.cancel}
          </Button>
          <Button small type="submit" variant="primary" busy={replace.busy} disabled={!ready}>
            {text.resend}
          </Button>
        </div>
      </Form>
      {replace.question}
    </>
  );
}
