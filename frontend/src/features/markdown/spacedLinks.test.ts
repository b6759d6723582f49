import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import ReactMarkdown from "react-markdown";
import { expect, test } from "vitest";
import { spacedLinks } from "./spacedLinks";

const drawn = (source: string) =>
  renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins: [spacedLinks] }, source));

test.each([
  ["See [p. 2](knowledge/Price list.pdf#page=2).", '<a href="knowledge/Price%20list.pdf#page=2">p. 2</a>.'],
  ["[a](Terms (v1.2) 50% off.md) (new)", '<a href="Terms%20(v1.2)%2050%25%20off.md">a</a> (new)'],
  ["![Sales](out/Q1 sales.png)", '<img src="out/Q1%20sales.png" alt="Sales"/>'],
])("%s names a file", (source, html) => {
  expect(drawn(source)).toContain(html);
});

test.each([
  "`[a](b c.md)`",
  "rows[0](the first one)",
  "handlers[name](event, options.id)",
  "\\[a\\](b.md)",
  "[a](https://example.com/a b.md)",
])("%s stays text", (source) => {
  expect(drawn(source)).not.toContain("<a");
});
