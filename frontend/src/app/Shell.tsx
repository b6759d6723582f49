import { useEffect, useRef } from "react";
import { Outlet, useLocation, useNavigation } from "react-router";
import { Button } from "@/components/Button";
import { focusMain } from "@/components/focus";
import { ResetBanner } from "@/features/account/ResetBanner";
import { Announcer } from "@/features/notices/Announcer";
import { Drawer } from "./Drawer";
import { Logo } from "./Logo";
import { PaletteHost, PaletteIcon } from "./palette/PaletteHost";
import { Sidebar } from "./Sidebar";
import { useText } from "./text";

export function Shell() {
  const text = useText();
  const arriving = useNavigation().state !== "idle";
  useFocusOnArrival();
  return (
    <div className="flex h-dvh flex-col md:flex-row">
      <Button variant="primary" className="fixed -top-20 left-2 z-50 focus:top-2" onClick={focusMain}>
        {text.skip}
      </Button>
      {arriving && <div aria-hidden className="fixed inset-x-0 top-0 z-50 h-0.5 animate-pulse bg-accent" />}
      <div className="hidden w-62 shrink-0 border-r md:block">
        <Sidebar />
      </div>
      <header className="flex h-12 shrink-0 items-center gap-2 border-b bg-sunken px-2 md:hidden">
        <Drawer />
        <Logo />
        <PaletteIcon />
      </header>
      <main tabIndex={-1} className="flex min-h-0 min-w-0 flex-1 flex-col outline-none">
        <ResetBanner />
        <Outlet />
        <Announcer />
      </main>
      <PaletteHost />
    </div>
  );
}

/** Moves the focus to a new page, as loading one would, unless that page has taken it already. */
function useFocusOnArrival() {
  const { pathname } = useLocation();
  const before = useRef(pathname);
  useEffect(() => {
    if (before.current !== pathname && !document.activeElement?.closest("main, [role=dialog]")) focusMain();
    before.current = pathname;
  }, [pathname]);
}
