import { findAndReplace } from "mdast-util-find-and-replace";

// After a word or a bracket, it is code such as handlers[name](event, options.id).
// The lengths are bounded, so that a long text full of brackets takes linear time.
const link =
  /(?<![\w\]])(!?)\[([^[\]\n]{0,300})\]\(((?:[^()[\]<>:\n]|\([^()\n]{0,100}\)){1,300}?\.[a-z][a-z\d]{0,7}(?:#[^\s()]{0,100})?)\)/gi;

/** A remark plugin. Markdown allows no space in a link's address, but files' names have them, and models copy those. */
export const spacedLinks = () => (tree: Parameters<typeof findAndReplace>[0]) => {
  findAndReplace(
    tree,
    [
      link,
      (_: string, mark: string, label: string, url: string) => {
        // Without a space it would be a link already, had its brackets not been escaped.
        if (!url.includes(" ")) return false;
        return mark
          ? { type: "image", url, alt: label }
          : { type: "link", url, children: [{ type: "text", value: label }] };
      },
    ],
    { ignore: ["link", "linkReference"] },
  );
};
