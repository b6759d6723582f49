import { expect, test } from "vitest";
import { trendOf, verdictOf } from "./compare";

const split = (good: number, bad: number) => ({ good, bad });

test.each([
  [split(0, 0), split(9, 1), "unclear"],
  [split(1, 0), split(0, 1), "unclear"],
  [split(2, 0), split(0, 2), "unclear"],
  [split(50, 0), split(80, 0), "unclear"],
  [split(52, 48), split(48, 52), "unclear"],
  [split(5, 0), split(1, 4), "better"],
  [split(60, 40), split(80, 20), "worse"],
])("%o after %o is %s", (now, before, trend) => {
  expect(trendOf(now, before)).toBe(trend);
});

test("more praise with more failures is mixed, whatever it costs", () => {
  const before = { feedback: split(10, 30), runs: split(100, 0), tokens: 1, cost: 1, skills: [] };
  const praised = { ...before, feedback: split(30, 10), cost: 100 };
  expect(verdictOf(praised, before)).toBe("better");
  expect(verdictOf({ ...praised, runs: split(70, 30) }, before)).toBe("mixed");
  expect(verdictOf(before, praised)).toBe("worse");
});
