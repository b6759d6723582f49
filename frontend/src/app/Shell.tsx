import { Menu } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { type Location, Outlet, useLocation } from "react-router";
import { IconButton } from "@/components/Button";
import { ResetBanner } from "@/features/account/ResetBanner";
import { Announcer } from "@/features/notices/Announcer";
import { Logo } from "./Logo";
import { Sidebar } from "./Sidebar";
import { useText } from "./text";

export function Shell() {
  return (
    <div className="flex h-dvh flex-col md:flex-row">
      <div className="hidden w-62 shrink-0 border-r md:block">
        <Sidebar />
      </div>
      <header className="flex h-12 shrink-0 items-center gap-2 border-b bg-sunken px-2 md:hidden">
        <Drawer />
        <Logo />
      </header>
      <main className="flex min-h-0 min-w-0 flex-1 flex-col">
        <ResetBanner />
        <Outlet />
        <Announcer />
      </main>
    </div>
  );
}

/** The sidebar on a phone. Going anywhere closes it. */
function Drawer() {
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
        <Dialog.Content aria-describedby={undefined} className="fixed inset-y-0 left-0 z-30 w-72 shadow-2xl">
          <Dialog.Title className="sr-only">{text.navigation}</Dialog.Title>
          <Sidebar />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
