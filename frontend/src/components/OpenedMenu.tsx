import clsx from "clsx";
import { DropdownMenu } from "radix-ui";
import { type ReactElement, useRef } from "react";
import type { MenuItem } from "./Menu";

export function OpenedMenu({ trigger, items }: { trigger: ReactElement; items: MenuItem[] }) {
  // The action waits for the menu to close, so a dialog that it opens can return focus to the trigger.
  const chosen = useRef<MenuItem>(undefined);
  return (
    <DropdownMenu.Root defaultOpen modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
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
          {items.map((item) => (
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
