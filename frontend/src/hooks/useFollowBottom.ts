import { useCallback, useLayoutEffect, useRef, useState } from "react";

const slackPixels = 24;

/** Keeps a scroller at its end while its content grows, until the reader scrolls up. */
export function useFollowBottom() {
  const scrollerRef = useRef<HTMLDivElement>(null);
  const contentRef = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [away, setAway] = useState(false);

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    const content = contentRef.current;
    if (!scroller || !content) return;

    // Growth also opens a gap below, so only a move upwards means that the reader has left.
    let lastTop = scroller.scrollTop;
    const track = () => {
      const gap = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;
      if (scroller.scrollTop < lastTop && gap > 1) following.current = false;
      else if (gap <= slackPixels) following.current = true;
      lastTop = scroller.scrollTop;
      setAway(!following.current);
    };
    const observer = new ResizeObserver(() => {
      // A scroll in this same frame has not fired its event yet.
      track();
      if (following.current) scroller.scrollTop = scroller.scrollHeight;
      lastTop = scroller.scrollTop;
    });
    observer.observe(scroller);
    observer.observe(content);
    scroller.addEventListener("scroll", track, { passive: true });
    return () => {
      observer.disconnect();
      scroller.removeEventListener("scroll", track);
    };
  }, []);

  const jump = useCallback(() => {
    following.current = true;
    scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
  }, []);
  const leave = useCallback(() => {
    following.current = false;
  }, []);
  return { scrollerRef, contentRef, away, jump, leave };
}
