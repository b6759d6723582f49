import type { KeyboardEvent } from "react";

/** The first thing in a row, which is its link, or its folder's button. */
const entry = "li > div:first-child > :first-child";

/** Arrow keys, Home and End, as in any file manager. */
export function moveInTree(event: KeyboardEvent<HTMLElement>) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>(entry)];
  const at = rows.findIndex((row) => row === event.target);
  const row = rows[at];
  if (!row) return;
  const parent = row.closest("ul")?.closest("li")?.querySelector<HTMLElement>(entry);
  const moves: Partial<Record<string, () => void>> = {
    ArrowDown: () => rows[at + 1]?.focus(),
    ArrowUp: () => rows[at - 1]?.focus(),
    Home: () => rows[0]?.focus(),
    End: () => rows.at(-1)?.focus(),
    ArrowRight: () =>
      row.ariaExpanded === "false"
        ? row.click()
        : row.closest("li")?.querySelector("ul")?.querySelector<HTMLElement>(entry)?.focus(),
    ArrowLeft: () => (row.ariaExpanded === "true" ? row.click() : parent?.focus()),
  };
  const move = moves[event.key];
  if (!move) return;
  event.preventDefault();
  move();
}
