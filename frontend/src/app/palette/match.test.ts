import { expect, test } from "vitest";
import { matching } from "./match";

const items = [
  { label: "Usage", also: "Administration" },
  { label: "My usage" },
  { label: "Users", also: "Administration" },
  { label: "审计日志", also: "管理 /admin/audit" },
];

test.each([
  ["", ["Usage", "My usage", "Users", "审计日志"]],
  [" US ", ["Usage", "Users", "My usage"]],
  ["admin usa", ["Usage"]],
  ["日志", ["审计日志"]],
  ["ａｕｄｉｔ", ["审计日志"]],
  ["(", []],
])("%j finds %j", (query, labels) => {
  expect(matching(items, query).map(({ label }) => label)).toEqual(labels);
});
