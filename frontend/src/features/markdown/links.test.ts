import { expect, test } from "vitest";
import { destinationOf } from "./links";

test.each(["https://example.com/a?b", "http://example.com/", "mailto:a@example.com"])(
  "%s leads to the web",
  (url) => {
    expect(destinationOf(url)).toEqual({ kind: "web", url });
  },
);

test.each([
  ["notes/plan.md", "notes/plan.md"],
  ["./a%20b.md#top", "a b.md"],
  ["/api/v1/auth/logout", "api/v1/auth/logout"],
  ["/workspace/out/chart.png", "out/chart.png"],
  ["../../笔记.md", "笔记.md"],
  ["Invoice%20#12.pdf", "Invoice #12.pdf"],
  ["C#/Why?.md#top", "C#/Why?.md"],
  ["a.md#see-b.md", "a.md"],
  ["README#v1.2", "README"],
])("%s leads to the file %s", (href, path) => {
  expect(destinationOf(href)).toEqual({ kind: "file", path });
});

test.each([
  ["chart.png", "out/50% #1/chart.png"],
  ["../data.csv", "out/data.csv"],
  ["/workspace/notes.md", "notes.md"],
  ["#top", undefined],
])("%s in a document leads from its folder to %s", (href, path) => {
  expect(destinationOf(href, "out/50% #1")).toEqual(path ? { kind: "file", path } : { kind: "none" });
});

test.each([
  ["a.pdf#page=3", { page: 3 }],
  ["a.pdf#zoom=50&Page=12", { page: 12 }],
  ["a.pdf#page=0", {}],
  ["a.pdf#page=three", {}],
  ["a.pdf#12", { line: 12 }],
  ["a.pdf#L12-L20", { line: 12 }],
  ["a.pdf#12-returns", {}],
])("%s cites %j", (href, place) => {
  expect(destinationOf(href)).toEqual({ kind: "file", path: "a.pdf", ...place });
});

test.each([
  "javascript:alert(1)",
  " JaVa\tScript:alert(1)",
  "data:text/html,x",
  "//example.com/a",
  "#note",
  "%zz",
  "",
])("%j leads nowhere", (href) => {
  expect(destinationOf(href)).toEqual({ kind: "none" });
});
