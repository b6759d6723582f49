import { expect, test } from "vitest";
import { planOf, timingOf } from "./timing";

test.each([
  ["0 * * * *", "hourly"],
  ["5 6 * * *", "daily"],
  ["30 17 * * 1-5", "weekdays"],
  ["0 0 * * 0", "weekly"],
  ["0 0 * * 7", "custom"],
  ["0 9 15 * *", "monthly"],
  ["0 9 15 * 1", "custom"],
  ["*/10 9-17 * * *", "custom"],
  ["@daily", "custom"],
])("%s opens as %s, and is saved unchanged", (cron, repeat) => {
  const plan = planOf({ cron, at: "" });
  expect(plan.repeat).toBe(repeat);
  expect(timingOf(plan)).toEqual({ cron, at: "" });
});
