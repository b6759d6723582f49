// This runs in frame.html, and not in the console's page.
import mermaid, { type MermaidConfig } from "mermaid";
import { nanoid } from "nanoid";
import { svgAddress } from "../svg";

// Mermaid lays a diagram out in the frame, where these would ask for an address. Its Content-Security-Policy stands behind this.
const loads = /(?<![a-z])url\(|image-set|@import|<img|\b(img|icon)["']?\s*:/i;

const mostCharacters = 20_000;
const mostEdges = 500;

const settings: MermaidConfig = {
  startOnLoad: false,
  securityLevel: "strict",
  suppressErrorRendering: true,
  maxTextSize: mostCharacters,
  maxEdges: mostEdges,
  htmlLabels: false,
  // A picture can't use the page's fonts.
  fontFamily: "system-ui, sans-serif",
  dompurifyConfig: {
    FORBID_TAGS: ["img", "image", "style", "video", "audio", "source", "input"],
    FORBID_ATTR: ["style", "background"],
  },
};

/** Draws Mermaid's text as a picture. It throws if that has a mistake, is too long or would load something. */
async function draw(source: string, dark: boolean) {
  if (loads.test(source) || source.length > mostCharacters) throw new Error("the diagram is refused");
  // `secure` names the settings that a diagram's own directives can't change.
  const secure = [...Object.keys(settings), "secure", "theme", "themeCSS", "themeVariables", "altFontFamily"];
  mermaid.initialize({ ...settings, secure, theme: dark ? "dark" : "neutral" });
  const { svg } = await mermaid.render(`diagram-${nanoid()}`, source);
  // That is HTML, and a picture must be XML.
  const root = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
  if (!root) throw new Error("nothing was drawn");
  const { width, height } = root.viewBox.baseVal;
  return { src: svgAddress(new XMLSerializer().serializeToString(root)), width, height };
}

export type Draw = typeof draw;

Object.assign(window, { draw });
