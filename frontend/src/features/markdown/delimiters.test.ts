import { expect, test } from "vitest";
import { withDollarMaths } from "./delimiters";

test.each([
  ["so $x^2$ and $y$.", "so $$x^2$$ and $$y$$."],
  ["其中$a_1$是首项", "其中$$a_1$$是首项"],
  ["so \\(a+b\\) and \\[c=d\\] hold", "so $$a+b$$ and $$c=d$$ hold"],
  ["\\[\nx = 1\n\\]", "$$\nx = 1\n$$"],
  ["- a\n  $$x$$", "- a\n  $$\n  x\n  $$"],
  ["```\n$a$\n```\n$b$", "```\n$a$\n```\n$$b$$"],
])("%j is maths", (source, want) => {
  expect(withDollarMaths(source)).toBe(want);
});

test.each([
  "It costs $5 and $10, or $5-$10.",
  "从5$涨到10$，或$5到$十",
  "$HOME/$USER and $PATH:$(pwd)",
  "`$a$` and ``x ` \\(b\\)``",
  "```sh\necho $a$ \\(b\\)",
  "1. ~~~\n   $a$\n   ~~~",
  "\\$a\\$ as in \\[1\\]",
  "[a](https://example.com/$a$) https://example.com/$b$",
  "inline $$a$$ stays",
])("%j stays as it is", (source) => {
  expect(withDollarMaths(source)).toBe(source);
});
