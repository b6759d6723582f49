/** Puts the focus at the start of the page's content, past the sidebar. */
export function focusMain() {
  document.querySelector("main")?.focus();
}

/** Gives the focus back to what opened a dialog. The dialog may have deleted that, or left its page. */
export function returnFocus(opener: Element | null) {
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
  else if (document.activeElement === document.body) focusMain();
}
