import { expect, test } from "vitest";
import { matchLanguage } from "./language";

test.each([
  [["zh-CN", "en"], "zh"],
  [["fr", "zh-Hant-TW"], "zh"],
  [["en-GB", "zh"], "en"],
  [["de"], "en"],
])("%j gets %s", (tags, language) => {
  expect(matchLanguage(tags)).toBe(language);
});
