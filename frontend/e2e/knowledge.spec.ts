import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { pdfOf } from "./support/pdf";

async function folderOf(name: string, files: Record<string, string>) {
  const folder = test.info().outputPath(name);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

/** Drags from the disk, as a file manager does. A page's own events can't carry a folder. */
async function drop(target: Locator, ...files: string[]) {
  const { x, y } = await target.evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect);
  const session = await target.page().context().newCDPSession(target.page());
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: x + 12,
      y: y + 12,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

const manyLines = Array.from({ length: 400 }, (_, index) =>
  index === 299 ? "Ada bought a <b>kettle</b>." : `Line ${index + 1}`,
).join("\r\n");

test("a search opens the file at the line", async ({ page, ui, agent }) => {
  await agent.write("notes/long.md", manyLines);
  await page.goto(`${agent.path}/files`);
  await ui.field("Search the workspace").fill("buy kettles");
  await ui.row("Search results", "notes/long.md:300").getByRole("link").click();
  const marked = ui.editor("notes/long.md").locator(".cm-activeLine");
  await expect(marked).toHaveText("Ada bought a <b>kettle</b>.");
  await expect(marked).toBeInViewport();
  await ui.inspectBoth("search");

  await ui.field("Search the workspace").fill("teapot");
  await expect(page.getByText("No file has these words")).toBeVisible();
  await ui.field("Search the workspace").clear();
  await expect(ui.file("long.md")).toBeVisible();
});

test("folders are dropped or picked into knowledge, and each file that has trouble is named", async ({
  page,
  ui,
  agent,
}) => {
  const many = Object.fromEntries(
    Array.from({ length: 101 }, (_, index) => [`pages/${index}.md`, `Page ${index}`]),
  );
  const handbook = await folderOf("handbook", {
    ...many,
    "退货.md": "30 天",
    "back\\slash.md": "x",
    ".git/config": "x",
    ".DS_Store": "x",
  });
  await page.goto(`${agent.path}/files`);
  await drop(ui.call("Add knowledge"), handbook);
  const uploads = ui.section("Uploads");
  await expect(uploads).toContainText("102 of 103 uploaded", { timeout: 60_000 });
  await expect(uploads.getByRole("listitem")).toHaveText([/slash\.md That path can’t be used/]);
  await expect(ui.button("handbook")).toBeVisible();
  expect(await agent.read("knowledge/handbook/退货.md")).toBe("30 天");
  expect(await agent.read("knowledge/handbook/pages/100.md")).toBe("Page 100");
  await ui.inspectBoth("knowledge-upload");
  await ui.button("Close").click();

  await drop(ui.button("handbook"), join(handbook, "退货.md"));
  await expect(uploads).toContainText("Uploaded knowledge/handbook/退货-2.md");
  await ui.button("Close").click();

  const chooser = page.waitForEvent("filechooser");
  await ui.button("Add a folder to knowledge").click();
  await (await chooser).setFiles(await folderOf("prices", { "2024/list.csv": "tea,3", ".env": "x" }));
  await expect(uploads).toContainText("Uploaded knowledge/prices/2024/list.csv");
});

test("each knowledge file has its status, and a search leads to a page", async ({ page, ui, agent }) => {
  await agent.write("knowledge/handbook.pdf", pdfOf("Welcome", "Returns take 30 days"));
  await agent.write("knowledge/broken.pdf", "%PDF-1.4 and no more");
  await page.goto(agent.path);
  await ui.button("Publish").click();
  await ui.confirm("Publish");
  await ui.goTo("Knowledge");
  await ui.pick("Add files to knowledge", {
    name: "tea.md",
    mimeType: "text/markdown",
    buffer: Buffer.from("Oolong"),
  });
  await expect(ui.row("Knowledge files", "")).toHaveText(
    [
      /^broken\.pdfCan’t be read.*damaged/,
      /^handbook\.pdfSearchable.*2 pages$/,
      /^tea\.mdNot publishedSearchable/,
    ],
    { timeout: 60_000 },
  );
  await ui.inspectBoth("knowledge");

  await ui.link("Workspace").click();
  await ui.field("Search the workspace").fill("returning");
  await expect(page.getByText("knowledge/broken.pdf: the file is damaged")).toBeVisible();
  await ui.row("Search results", "handbook.pdf, page 2").getByRole("link").click();
  await expect(page.getByRole("figure", { name: "Page 2" }).locator("canvas")).toHaveText(
    "Returns take 30 days",
  );
  await ui.inspect("search-pdf");
});

test("a citation opens its page of a PDF, or its line of a text", async ({ page, ui, agent, model }) => {
  await agent.write("knowledge/handbook.pdf", pdfOf("Welcome", "营业时间", "Returns take 30 days"));
  await agent.write("knowledge/broken.pdf", "%PDF-1.4 and no more");
  await agent.write("knowledge/long.md", manyLines);
  const links = {
    handbook: "handbook.pdf#page=3",
    beyond: "handbook.pdf#page=9",
    broken: "broken.pdf#page=2",
    notes: "long.md#300",
  };
  await model.script({ text: Object.entries(links).map(([name, to]) => `See [${name}](knowledge/${to}). `) });
  await page.goto(agent.path);
  await ui.send("How long do returns take?");

  await ui.link("handbook").click();
  const canvas = (number: number) => page.getByRole("figure", { name: `Page ${number}` }).locator("canvas");
  await expect(canvas(3)).toHaveText("Returns take 30 days");
  const inked = await canvas(3).evaluate((drawn: HTMLCanvasElement) =>
    drawn
      .getContext("2d")
      ?.getImageData(0, 0, drawn.width, drawn.height)
      .data.some((value, index) => index % 4 === 0 && value < 64),
  );
  expect(inked).toBe(true);
  await ui.inspectBoth("citation");
  await ui.button("Previous page").click();
  await expect(canvas(2)).toHaveText("营业时间");
  await ui.inspect("citation-chinese");

  await ui.link("beyond").click();
  await expect(page.getByText("There is no page 9")).toBeVisible();
  await ui.link("broken").click();
  await expect(ui.heading("This PDF can’t be shown")).toBeVisible();
  await ui.link("notes").click();
  await expect(ui.editor("knowledge/long.md").locator(".cm-activeLine")).toContainText("kettle");
});
