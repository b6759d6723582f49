import { useEffect, useState } from "react";

/** The window moves by this many rows, and reaches at least as far past each edge of the screen. */
const step = 25;

/**
 * Which rows of a long list are on or near the screen, from `from` up to `to`. Each child of the list has the
 * number of its first row in `data-row`. One that stands in for rows of equal height has their count in `data-rows`.
 */
export function useRowsInView(list: HTMLElement | null) {
  const [from, setFrom] = useState(0);
  const [to, setTo] = useState(2 * step);
  useEffect(() => {
    if (!list) return;
    const measure = () => {
      if (list.offsetHeight === 0) return;
      setFrom((Math.floor(rowAt(list, 0) / step) - 1) * step);
      setTo((Math.floor(rowAt(list, innerHeight) / step) + 2) * step);
    };
    // The list also moves when something above it folds, which resizes what they are both in.
    const resizes = new ResizeObserver(measure);
    for (let around: HTMLElement | null = list; around; around = around.parentElement)
      resizes.observe(around);
    addEventListener("scroll", measure, { capture: true, passive: true });
    return () => {
      resizes.disconnect();
      removeEventListener("scroll", measure, { capture: true });
    };
  }, [list]);
  return { from, to };
}

/** The row at a height of the screen, or the nearest. */
function rowAt(list: HTMLElement, y: number) {
  const children = [...list.querySelectorAll<HTMLElement>(":scope > *")];
  const child = children.findLast((each) => each.getBoundingClientRect().top <= y);
  if (!child) return 0;
  const { top, height } = child.getBoundingClientRect();
  return Number(child.dataset.row) + Math.min((y - top) / height, 1) * Number(child.dataset.rows ?? 0);
}
