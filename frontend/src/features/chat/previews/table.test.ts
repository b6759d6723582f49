import { expect, test } from "vitest";
import { tableOf } from "./table";

test.each([",", ";", "\t"])(
  "a table with %j between cells, a byte-order mark and CRLF reads like any other",
  (between) => {
    const source = `\uFEFF名称${between}note\r\n茶${between}"a${between} ""b""\nc"\r\n`;
    expect(tableOf(source)).toEqual({
      rows: [
        ["名称", "note"],
        ["茶", `a${between} "b"\nc`],
      ],
      cut: false,
    });
  },
);

test("a long table is cut, and says so", () => {
  expect(tableOf("a,b\n".repeat(5000))).toMatchObject({ rows: { length: 200 }, cut: true });
});
