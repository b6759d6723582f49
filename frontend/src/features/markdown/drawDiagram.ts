import type { Draw } from "./frame/draw";
import script from "./frame/draw?worker&url";
import page from "./frame/frame.html?url";

function loaded(element: HTMLElement, parent: HTMLElement) {
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = reject;
    parent.append(element);
  });
}

/** Mermaid measures text under style sheets that a diagram can add to, which only this frame's policy allows. */
const frame = Object.assign(document.createElement("iframe"), {
  src: page,
  // What is not displayed can't be measured.
  className: "invisible fixed top-0 right-full w-250",
});

async function openFrame(): Promise<Draw> {
  await loaded(frame, document.body);
  const inner = frame.contentWindow as Window & { draw: Draw };
  const element = Object.assign(inner.document.createElement("script"), { type: "module", src: script });
  await loaded(element, inner.document.head);
  return inner.draw;
}

let opened: Promise<Draw> | undefined;

export const drawDiagram: Draw = async (source, dark) => {
  opened ??= openFrame().catch((error: unknown) => {
    // A fetch failed, and the next diagram tries again.
    frame.remove();
    opened = undefined;
    throw error;
  });
  return (await opened)(source, dark);
};
