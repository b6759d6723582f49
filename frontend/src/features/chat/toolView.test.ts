import { expect, test } from "vitest";
import { viewOf } from "./toolView";

test("reads arguments that are half written", () => {
  expect(viewOf("write_file", '{"path":"a.md","content":"one\\ntw')).toEqual({
    subject: "a.md",
    body: "one\ntw",
  });
});

test("shows both sides of an edit", () => {
  expect(viewOf("edit_file", '{"path":"a.md","old_string":"x","new_string":"y"}')).toEqual({
    subject: "a.md",
    before: "x",
    body: "y",
  });
});

test("passes over an argument of the wrong type", () => {
  expect(viewOf("read_file", '{"path":{"a":1}}')).toEqual({ subject: "" });
});

test.each([
  ["read_file", "not JSON"],
  ["read_file", "null"],
  ["read_file", ""],
  ["constructor", '{"path":"a.md"}'],
])("shows %s(%s) as written", (tool, source) => {
  expect(viewOf(tool, source)).toEqual({ subject: "", body: source });
});
