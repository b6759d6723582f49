import { expect, test } from "vitest";
import { ancestorsOf, isWithin, withSuffix } from "./paths";

test.each([
  ["uploads/photo.png", "uploads/photo-2.png"],
  ["v1.0/README", "v1.0/README-2"],
  ["a/.env", "a/.env-2"],
])("another name for %s is %s", (path, other) => {
  expect(withSuffix(path, "2")).toBe(other);
});

test("lists the folders above a path", () => {
  expect(ancestorsOf("a/b/c.md")).toEqual(["a", "a/b"]);
});

test("a shared prefix is not a shared folder", () => {
  expect([isWithin("notes/a", "notes"), isWithin("notes2/a", "notes")]).toEqual([true, false]);
});
