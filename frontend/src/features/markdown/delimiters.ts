// Models mark maths in four ways, and the parser knows one: $$. A single $ is more often money or a
// variable, so it counts only around text that it touches on both sides, with no word or digit next to it.
const kept = [
  /^[ \t>]*(?:[-*+] |\d+\. )?(?<fence>`{3,}(?!.*`)|~{3,})[^]*?(?:\n[ \t>]*\k<fence>[`~]*[ \t]*$|(?![^]))/,
  /(?<!`)(?<ticks>`{1,8})[^`\n](?:.{0,2000}?[^`\n])??\k<ticks>(?!`)/,
  /\]\([^\s)]{1,2000}\)|https?:\/\/[!-~]+/,
];
const maths = [
  /^(?<indent>[ \t]*)(?:\\\[(?<block>(?:(?!\\\])[^]){1,4000})\\\]|\$\$(?<dollars>[^$]{1,4000})\$\$)[ \t]*$/,
  /\\\((?<round>.{1,1000}?)\\\)/,
  /\\\[(?<square>(?=[^\]\n]{0,1000}[\\^_=][^\]]).{1,1000}?)\\\]/,
  /\\.|\$\$[^$]{1,4000}\$\$/,
  /(?<![\w$])\$(?<single>[^\s$`](?:[^$\n`]{0,1000}[^\s$\\`])?)\$(?![\w$({])/,
];
const pattern = new RegExp([...kept, ...maths].map(({ source }) => source).join("|"), "gm");

/** Rewrites the maths outside code as `$$…$$` within a line, and between lines of `$$` where it stands alone. */
export function withDollarMaths(source: string): string {
  return source.replace(pattern, (whole, ...rest: unknown[]) => {
    const {
      indent = "",
      block,
      dollars,
      round,
      square,
      single,
    } = rest.at(-1) as Partial<Record<string, string>>;
    const alone = block ?? dollars;
    if (alone) return ["$$", alone.trim(), "$$"].map((line) => indent + line).join("\n");
    // Two prices in Chinese have no space to tell them from a formula.
    if (single && /^\d/.test(single) && /\p{Script=Han}/u.test(single) && !single.includes("\\"))
      return whole;
    const inline = round ?? square ?? single;
    return inline ? `$$${inline}$$` : whole;
  });
}
