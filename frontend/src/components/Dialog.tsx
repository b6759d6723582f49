import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useCommonText } from "@/i18n/common";
import { Button, IconButton } from "./Button";
import { returnFocus } from "./focus";
import { isImeKey } from "./ime";

interface Props {
  title: string;
  description?: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open while it is mounted. A stray click outside does not throw its input away. */
export function Dialog({ title, description, wide, onClose, children }: Props) {
  const text = useCommonText();
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid grid-cols-1 place-items-center overflow-y-auto bg-scrim p-3">
          <Radix.Content
            className={clsx(
              "relative w-full rounded-2xl border bg-canvas p-6 shadow-2xl",
              wide ? "max-w-2xl" : "max-w-md",
            )}
            {...(!description && { "aria-describedby": undefined })}
            onInteractOutside={(event) => event.preventDefault()}
            onEscapeKeyDown={(event) => {
              if (isImeKey(event)) event.preventDefault();
            }}
            onCloseAutoFocus={() => returnFocus(opener)}
          >
            <Radix.Title className="pr-8 font-display text-xl font-medium wrap-anywhere">{title}</Radix.Title>
            {description && (
              <Radix.Description className="mt-1.5 text-muted">{description}</Radix.Description>
            )}
            <div className="mt-5">{children}</div>
            <IconButton icon={X} label={text.close} className="absolute top-4 right-4" onClick={onClose} />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The last row of a dialog: Cancel, then its own buttons. */
export function DialogActions({ children }: { children: ReactNode }) {
  const text = useCommonText();
  return (
    <div className="mt-1 flex flex-wrap justify-end gap-2">
      <Radix.Close asChild>
        <Button variant="ghost">{text.cancel}</Button>
      </Radix.Close>
      {children}
    </div>
  );
}
