import { citedPlace, type Place } from "@/features/files/place";

export type Destination = { kind: "web"; url: string } | ({ kind: "file" } & Place) | { kind: "none" };

// Relative addresses are resolved against this, which tells them from the rest. It is never fetched.
const workspace = "workspace://files/";

// A # or a ? before a file's extension is part of its name, as in "Invoice #12.pdf".
const upToExtension = /^[^#:][^:]*?\.[a-z][a-z\d]{0,7}(?=$|[#?])/i;

/** Where a link that a model wrote may lead: the web, a file of the workspace, or nowhere. `folder` holds the text that has it. */
export function destinationOf(href: string, folder = ""): Destination {
  try {
    // Commands see the workspace at /workspace, and models link to what they saw.
    const base = workspace + folder.replace(/[^/]+/g, encodeURIComponent) + (folder && "/");
    const escaped = href.replace(upToExtension, (path) => path.replace(/[#?]/g, encodeURIComponent));
    const url = new URL(escaped.replace(/^\/workspace\/+/, "/"), base);
    if (["http:", "https:", "mailto:"].includes(url.protocol)) return { kind: "web", url: url.href };
    const named = url.href.startsWith(workspace) && !/^(#|$)/.test(href);
    const path = named && decodeURIComponent(url.pathname.slice(1));
    return path ? { kind: "file", ...citedPlace(path, url.hash) } : { kind: "none" };
  } catch {
    return { kind: "none" };
  }
}
