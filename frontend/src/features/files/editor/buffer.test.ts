import { ChangeSet, type ChangeSpec } from "@codemirror/state";
import { expect, test } from "vitest";
import { type Buffer, edit, isDirty, load, settle, sourceOf } from "./buffer";

const open = (source: string) => load({ version: "1", source });
const type = (buffer: Buffer, ...changes: ChangeSpec[]) =>
  changes.reduce(
    (current: Buffer, change) => edit(current, ChangeSet.of(change, current.document.length)),
    buffer,
  );
const save = (buffer: Buffer, sent: Buffer) => settle(buffer, sent, { version: "2", source: sourceOf(sent) });

test.each(["", "\uFEFF", "\uFEFF\uFEFFa", "a\r\nb\nc\rd", "\n\r\r\n", "no ending"])(
  "%j comes back as it was",
  (source) => {
    expect(sourceOf(open(source))).toBe(source);
  },
);

test.each<[string, string, ChangeSpec, string]>([
  ["the mark stays first", "\uFEFFa\r\n", { from: 0, insert: "x" }, "\uFEFFxa\r\n"],
  ["a new line takes the file's ending", "a\r\nb", { from: 3, insert: "\nc" }, "a\r\nb\r\nc"],
  ["mixed endings stay", "a\r\nb\nc\r\nd\r", { from: 2, to: 3, insert: "B\nB" }, "a\r\nB\r\nB\nc\r\nd\r"],
  ["a deleted line takes only its own ending", "a\nb\r\nc\rd\n", { from: 2, to: 4 }, "a\nc\rd\n"],
  ["a file of one line gets LF", "a", { from: 1, insert: "\n" }, "a\n"],
])("%s", (_, source, change, expected) => {
  expect(sourceOf(type(open(source), change))).toBe(expected);
});

test("an edit that is taken back leaves nothing to save", () => {
  expect(isDirty(type(open("a"), { from: 1, insert: "b" }, { from: 1, to: 2 }))).toBe(false);
});

test("what is typed during a save stays unsaved", () => {
  const sent = type(open("a\r\n"), { from: 2, insert: "b" });
  const after = save(type(sent, { from: 3, insert: "\nc" }), sent);
  expect(isDirty(after)).toBe(true);
  expect(sourceOf(after)).toBe("a\r\nb\r\nc");
});

test("editing goes on after a lone CR and an LF have been saved as one ending", () => {
  const sent = type(open("a\rb\nc"), { from: 2, to: 3 });
  expect(sourceOf(type(save(sent, sent), { from: 3, insert: "d" }))).toBe("a\r\ncd");
});
