import { Menu } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { type Location, useLocation } from "react-router";
import { IconButton } from "@/components/Button";
import { Sidebar } from "./Sidebar";
import { useText } from "./text";

/** The sidebar on a phone. Going anywhere closes it. */
export function Drawer() {
  const text = useText();
  const location = useLocation();
  const [openAt, setOpenAt] = useState<Location>();
  return (
    <Dialog.Root open={openAt === location} onOpenChange={(open) => setOpenAt(open ? location : undefined)}>
      <Dialog.Trigger asChild>
        <IconButton icon={Menu} label={text.openMenu} />
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          className="fixed inset-y-0 left-0 z-30 w-72 shadow-2xl outline-none"
        >
          <Dialog.Title className="sr-only">{text.navigation}</Dialog.Title>
          <Sidebar />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
