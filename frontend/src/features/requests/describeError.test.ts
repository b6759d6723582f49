import { expect, test, vi } from "vitest";
import { ApiError } from "@/api/http";
import { useDescribeError as describer } from "./describeError";

vi.mock("@/i18n/language", () => ({ useLanguage: () => "zh" }));

test.each<[number, string, Record<string, string>, string]>([
  [400, "invalid_field", { field: "title", problem: "required" }, "标题为空"],
  [400, "invalid_field", { field: "cron", problem: "too_long", limit: "9" }, "有一项内容过长，请缩短到 9 个"],
  [400, "invalid_field", { field: "name", problem: "a_newer_one" }, "有一项内容无效"],
  [409, "too_many_channels", {}, "数量已达上限"],
  [429, "too_many_fetches", {}, "请稍后重试"],
  [409, "schedule_name_taken", {}, "该名称已被占用"],
])("%i %s %j is explained", (status, reason, metadata, words) => {
  const { title, detail } = describer()(new ApiError(status, reason, "the facts", metadata));
  expect(title).toContain(words);
  expect(detail).toBe("the facts");
});
