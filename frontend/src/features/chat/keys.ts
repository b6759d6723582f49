import type { KeyboardEvent } from "react";
import { isImeKey } from "@/components/ime";

/** A touch keyboard has no Shift+Enter, and covers half the screen when a field takes focus. */
export const isTouch = () => matchMedia("(pointer: coarse)").matches;

/** Whether a key press sends the message that is being written. */
export const sends = (event: KeyboardEvent) =>
  event.key === "Enter" && !event.shiftKey && !isImeKey(event.nativeEvent) && !isTouch();
