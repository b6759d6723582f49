import mermaid, { type MermaidConfig } from "mermaid";
import { nanoid } from "nanoid";
import { svgAddress } from "./svg";

// Mermaid lays a diagram out in the page, where these would ask for an address. The Content-Security-Policy stands behind this.
const loads = /(?<![a-z])url\(|image-set|@import|<img|\b(img|icon)["']?\s*:/i;

const settings: MermaidConfig = {
  startOnLoad: false,
  securityLevel: "strict",
  suppressErrorRendering: true,
  maxTextSize: 20_000,
  maxEdges: 500,
  htmlLabels: false,
  // A picture can't use the page's fonts.
  fontFamily: "system-ui, sans-serif",
  dompurifyConfig: {
    FORBID_TAGS: ["img", "image", "style", "video", "audio", "source", "input"],
    FORBID_ATTR: ["style", "background"],
  },
};

/** Draws Mermaid's text as a picture. It throws if that has a mistake, is too long or would load something. */
export async function drawDiagram(source: string, dark: boolean) {
  if (loads.test(source) || source.length > (settings.maxTextSize ?? 0))
    throw new Error("the diagram is refused");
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
