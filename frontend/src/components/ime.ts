/**
 * Whether a key press belongs to an input method. Safari ends the composition
 * before it reports the confirming key, and marks that only with key code 229.
 */
export function isImeKey(event: { isComposing: boolean; keyCode: number }): boolean {
  return event.isComposing || event.keyCode === 229;
}
