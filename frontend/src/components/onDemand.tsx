import { type ComponentType, lazy, type ReactNode, Suspense } from "react";
import { useCommonText } from "@/i18n/common";
import { Callout } from "./Callout";
import { Fallback } from "./Fallback";

/**
 * A component whose code loads when it is first shown, with `meanwhile` in its place.
 * If the code can't be fetched the page around it stays, and so does any unsaved work there.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile?: ReactNode,
): ComponentType<Props> {
  const Loaded = lazy(async () => ({ default: await load() }));
  return function OnDemand(props) {
    const text = useCommonText();
    return (
      <Fallback to={<Callout tone="danger" title={text.notLoaded} />}>
        <Suspense fallback={meanwhile}>
          <Loaded {...props} />
        </Suspense>
      </Fallback>
    );
  };
}

/** Fetches code at the first sign of a person: too late to slow the first load, and mostly before it is needed. */
export function fetchSoon(load: () => Promise<unknown>) {
  // A failure shows where the code is needed.
  const start = () => void load().catch(() => undefined);
  for (const sign of ["pointerover", "keydown"]) addEventListener(sign, start, { once: true });
}
