import { type ReactNode, useState } from "react";
import { Button } from "@/components/Button";
import { CopyButton } from "@/components/CopyButton";
import { Dialog } from "@/components/Dialog";
import { TextArea } from "@/components/Field";
import { translations } from "@/i18n/translations";
import { ActionForm } from "./ActionForm";

/** A value that the server tells only once. */
export interface Revealed {
  title: string;
  description: string;
  label: string;
  value: string;
}

interface Props {
  title: string;
  description?: string;
  submitLabel: string;
  danger?: boolean;
  wide?: boolean;
  action: () => Promise<Revealed | undefined>;
  onClose: () => void;
  children?: ReactNode;
}

const useText = translations({
  en: { once: "Copy it now. It is not shown again.", done: "Done" },
  zh: { once: "请立即复制，之后不再显示。", done: "完成" },
});

/** Like ActionDialog, but if the action returns a value, it stays open to have that copied. */
export function RevealDialog({ title, description, wide, onClose, ...form }: Props) {
  const text = useText();
  const [revealed, setRevealed] = useState<Revealed>();
  return (
    <Dialog
      title={revealed?.title ?? title}
      description={revealed?.description ?? description}
      wide={wide && !revealed}
      onClose={onClose}
    >
      {revealed ? (
        <div className="relative grid gap-4 [&_textarea]:resize-none [&_textarea]:font-mono [&_textarea]:break-all">
          <TextArea
            label={revealed.label}
            hint={text.once}
            readOnly
            autoFocus
            rows={3}
            value={revealed.value}
            onFocus={({ target }) => target.select()}
          />
          <CopyButton value={revealed.value} className="absolute -top-2 right-0" />
          <Button variant="primary" className="justify-self-end" onClick={onClose}>
            {text.done}
          </Button>
        </div>
      ) : (
        <ActionForm {...form} onDone={(result) => (result ? setRevealed(result) : onClose())} />
      )}
    </Dialog>
  );
}
