import clsx from "clsx";
import { Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useRef } from "react";
import { useCommonText } from "@/i18n/common";
import { IconButton } from "./Button";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  onSelect: () => void;
}

interface Props {
  /** The name of the thing that the actions apply to. */
  subject: string;
  items: (MenuItem | false)[];
  className?: string;
}

export function Menu({ subject, items, className }: Props) {
  const text = useCommonText();
  // The action waits for the menu to close, so a dialog that it opens can return focus to the trigger.
  const chosen = useRef<MenuItem>(undefined);
  const offered = items.filter((item) => item !== false);
  if (offered.length === 0) return null;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={Ellipsis} label={text.actionsFor(subject)} className={className} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          className="z-50 min-w-40 card p-1 shadow-lg"
          onCloseAutoFocus={() => {
            chosen.current?.onSelect();
            chosen.current = undefined;
          }}
        >
          {offered.map((item) => (
            <DropdownMenu.Item
              key={item.label}
              onSelect={() => (chosen.current = item)}
              className={clsx(
                "flex h-9 cursor-pointer items-center gap-2 rounded-lg px-2.5 outline-none data-highlighted:bg-hover",
                item.danger && "text-danger",
              )}
            >
              <item.icon />
              {item.label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
