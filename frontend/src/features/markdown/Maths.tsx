import katex from "katex";
import "katex/dist/katex.min.css";
import { useLayoutEffect, useRef } from "react";

const mostCharacters = 10_000;

/** A formula, or its source if it has a mistake. Whatever it asks for, it paints only within its own box. */
export function Maths({ source, block }: { source: string; block?: boolean }) {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    try {
      if (source.length > mostCharacters) throw new RangeError("too long");
      // Without `trust`, it makes no link or picture, and sets no class or style of the text's choosing.
      katex.render(source, box.current, { displayMode: block, trust: false, strict: "ignore", maxSize: 20 });
    } catch {
      box.current.textContent = source;
    }
  }, [source, block]);
  return block ? (
    <span ref={box} tabIndex={0} className="block overflow-x-auto overflow-y-hidden contain-paint" />
  ) : (
    <span ref={box} className="inline-block max-w-full px-px contain-paint" />
  );
}
