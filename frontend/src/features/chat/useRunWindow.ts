import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import { useLocation } from "react-router";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useFollowBottom } from "@/hooks/useFollowBottom";
import { loadBackTo, loadOlder } from "./queries";
import type { Run } from "./transcript";

/** How many runs are on the page at once, however many are loaded. */
const size = 100;
const step = size / 2;

/** A run that the window is tied to. Without one, the window has the latest runs. */
interface Anchor {
  id: string;
  /** Where the window starts, counted from it. */
  offset: number;
  /** Where on the screen its lower edge is to stay. Without this, it is brought into view. */
  bottom?: number;
  /** Sending a message unties the window, wherever the reader was. */
  latestId?: string;
}

const bottomOf = (runId: string) => document.getElementById(runId)?.getBoundingClientRect().bottom;

/** The part of a conversation that is drawn, and the scrolling through it. An address may name a run after its #. */
export function useRunWindow(conversationId: string, runs: Run[], olderToken: string) {
  const { scrollerRef, contentRef, away, jump, leave } = useFollowBottom();
  const report = useErrorToast();
  const older = useMutation({ mutationFn: loadOlder, onError: report });
  const [chosen, setChosen] = useState<Anchor>();
  const latestId = runs.findLast(({ message }) => !message?.report)?.id;
  const place = chosen?.latestId === latestId ? runs.findIndex(({ id }) => id === chosen?.id) : -1;
  const anchor = place >= 0 ? chosen : undefined;
  const start = Math.max(0, anchor ? place + anchor.offset : runs.length - size);
  const shown = runs.slice(start, start + size);
  const hasLater = start + size < runs.length;

  useLayoutEffect(() => {
    if (!anchor) jump();
  }, [anchor, jump, latestId]);
  useLayoutEffect(() => {
    if (!anchor) return;
    leave();
    if (anchor.bottom === undefined) document.getElementById(anchor.id)?.scrollIntoView();
    else scrollerRef.current?.scrollBy(0, (bottomOf(anchor.id) ?? anchor.bottom) - anchor.bottom);
  }, [anchor, start, olderToken, leave, scrollerRef]);

  const { hash, key } = useLocation();
  const goTo = useEffectEvent((id: string, signal: AbortSignal) => {
    loadBackTo(conversationId, id, signal).then(() => {
      if (!signal.aborted) setChosen({ id, offset: -step, latestId });
    }, report);
  });
  useEffect(() => {
    const controller = new AbortController();
    if (hash) goTo(hash.slice(1), controller.signal);
    return () => controller.abort();
  }, [hash, key]);

  const hold = (run: Run | undefined) =>
    run && setChosen({ id: run.id, offset: -step, bottom: bottomOf(run.id), latestId });
  return {
    scrollerRef,
    contentRef,
    shown,
    hasEarlier: start > 0 || olderToken !== "",
    hasLater,
    loading: older.isPending,
    away: away || hasLater,
    showEarlier: () => {
      hold(shown[0]);
      if (start < step && olderToken) older.mutate(conversationId);
    },
    showLater: () => hold(shown.at(-1)),
    showLatest: () => {
      setChosen(undefined);
      jump();
    },
  };
}
