// What it takes to find maths in Markdown. Most answers have none, so it loads when one may.
import type { Options } from "react-markdown";
import remarkMath from "remark-math";

export { withDollarMaths } from "./delimiters";

export const plugins: NonNullable<Options["remarkPlugins"]> = [[remarkMath, { singleDollarTextMath: false }]];
