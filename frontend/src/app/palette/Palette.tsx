import clsx from "clsx";
import { useCombobox } from "downshift";
import { LoaderCircle, Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useRef, useState } from "react";
import { useNavigate } from "react-router";
import { returnFocus } from "@/components/focus";
import { isImeKey } from "@/components/ime";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useDebounced } from "@/hooks/useDebounced";
import { type Command, useCommands } from "./commands";
import { matching } from "./match";
import { useText } from "./text";

const mostShown = 60;

export function Palette({ onClose }: { onClose: () => void }) {
  const text = useText();
  const [opener] = useState(() => document.activeElement);
  // An action waits for the palette to close, so a dialog that it opens can return the focus too.
  const chosen = useRef<() => void>(undefined);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim p-3 sm:pt-[12dvh]">
          <Dialog.Content
            aria-describedby={undefined}
            className="mx-auto flex max-h-[min(30rem,100%)] max-w-xl flex-col overflow-hidden rounded-2xl border bg-surface shadow-2xl"
            onEscapeKeyDown={(event) => {
              if (isImeKey(event)) event.preventDefault();
            }}
            onCloseAutoFocus={() => {
              // The page that was chosen may have taken the focus by now.
              if (document.activeElement === document.body) returnFocus(opener);
              chosen.current?.();
            }}
          >
            <Dialog.Title className="sr-only">{text.title}</Dialog.Title>
            <Finder onClose={onClose} onAction={(action) => (chosen.current = action)} />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Finder({ onClose, onAction }: { onClose: () => void; onAction: (action: () => void) => void }) {
  const text = useText();
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed.trim());
  const { commands, said, busy, error } = useCommands(search);
  // A page is also found by the last word of its address, which is English in any language.
  const findable = commands.map((command) => ({
    ...command,
    also: `${command.within ?? ""} ${typeof command.does === "string" ? (/\/([a-z]+)$/.exec(command.does)?.[1] ?? "") : ""}`,
  }));
  const named: Command[] = matching(findable, typed).slice(0, mostShown);
  const isNamed = ({ does }: Command) => named.some((other) => String(does).split("#")[0] === other.does);
  const items = [...named, ...(search === typed.trim() ? said.filter((hit) => !isNamed(hit)) : [])];
  const [moved, setMoved] = useState(0);
  const highlightedIndex = Math.min(moved, items.length - 1);

  const { getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    isOpen: true,
    inputValue: typed,
    selectedItem: null,
    highlightedIndex,
    itemToString: (item) => item?.label ?? "",
    onStateChange({ type, selectedItem, highlightedIndex: next }) {
      const { InputKeyDownEnter, ItemClick } = useCombobox.stateChangeTypes;
      // Downshift also selects when the field loses the focus.
      if (selectedItem && (type === InputKeyDownEnter || type === ItemClick)) {
        onClose();
        if (typeof selectedItem.does === "string") void navigate(selectedItem.does);
        else onAction(selectedItem.does);
      } else if (next !== undefined && next >= 0) setMoved(next);
    },
  });
  const waiting = busy || search !== typed.trim();
  return (
    <>
      <div className="flex h-13 shrink-0 items-center gap-3 border-b px-4 text-muted">
        {waiting ? <LoaderCircle className="animate-spin" /> : <Search />}
        <input
          className="h-full min-w-0 flex-1 text-base text-ink outline-none"
          {...getInputProps({
            "aria-label": text.field,
            "aria-labelledby": undefined,
            placeholder: text.field,
            maxLength: 100,
            onChange({ currentTarget }) {
              setTyped(currentTarget.value);
              setMoved(0);
            },
          })}
        />
      </div>
      <div {...getMenuProps({ "aria-label": text.results })} className="overflow-y-auto p-1.5 empty:p-0">
        {items.map((item, index) => (
          <div
            key={typeof item.does === "string" ? item.does : item.label}
            {...getItemProps({ item, index, "aria-selected": index === highlightedIndex })}
            className={clsx(
              "flex h-9 cursor-pointer items-center gap-3 rounded-lg px-2.5",
              index === highlightedIndex && "bg-hover",
            )}
          >
            <item.icon className="text-muted" />
            <span className="flex-1 truncate font-medium">{item.label}</span>{" "}
            <span className="max-w-2/5 truncate text-[0.8125rem] text-muted">{item.within}</span>
          </div>
        ))}
      </div>
      <p
        role="status"
        className={items.length > 0 ? "sr-only" : "h-20 content-center text-center text-muted"}
      >
        {!waiting && (items.length > 0 ? text.found(items.length) : text.none)}
      </p>
      <div className="p-1.5 empty:hidden">
        <ErrorNotice error={error} />
      </div>
      <p className="shrink-0 border-t px-4 py-2 text-xs text-muted pointer-coarse:hidden">{text.keys}</p>
    </>
  );
}
