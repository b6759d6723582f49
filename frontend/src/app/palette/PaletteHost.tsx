import { Search } from "lucide-react";
import { useEffect } from "react";
import { create } from "zustand";
import { IconButton } from "@/components/Button";
import { fetchSoon, onDemand } from "@/components/onDemand";
import { useText } from "../text";

const load = async () => (await import("./Palette")).Palette;
const Palette = onDemand(load);
fetchSoon(load);

const useOpen = create(() => false);
const open = () => useOpen.setState(true);
const close = () => useOpen.setState(false);

// On a Mac, Ctrl+K deletes the rest of a line.
const onMac = /Mac|iPad/.test(navigator.userAgent);

function onKeyDown(event: KeyboardEvent) {
  const modified = (onMac ? event.metaKey : event.ctrlKey) && !event.shiftKey && !event.altKey;
  if (!modified || event.key.toLowerCase() !== "k") return;
  event.preventDefault();
  // Going elsewhere would throw away what has been typed into another dialog.
  useOpen.setState(!document.querySelector("[role=dialog]"));
}

/** Listens for the shortcut, and shows the palette. */
export function PaletteHost() {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => {
      removeEventListener("keydown", onKeyDown);
      close();
    };
  }, []);
  return useOpen() && <Palette onClose={close} />;
}

export function PaletteButton() {
  return (
    <button
      type="button"
      aria-keyshortcuts={onMac ? "Meta+K" : "Control+K"}
      className="mb-1.5 flex h-8 shrink-0 items-center gap-2.5 rounded-lg border bg-surface px-2.25 text-muted hover:border-line-strong max-md:hidden"
      onClick={open}
    >
      <Search />
      {useText().goTo}
      <kbd aria-hidden className="ml-auto font-sans text-xs">
        {onMac ? "⌘K" : "Ctrl K"}
      </kbd>
    </button>
  );
}

export function PaletteIcon() {
  return <IconButton icon={Search} label={useText().goTo} className="ml-auto" onClick={open} />;
}
