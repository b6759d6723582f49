import { downloadZip } from "client-zip";
import { readFile } from "node:fs/promises";
import { writes } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

test("an edit keeps the byte-order mark and each line's ending", async ({ page, ui, agent }) => {
  await agent.write("list.txt", "\uFEFFone\r\ntwo\nthree\r\n");
  await page.goto(`${agent.path}/files?file=list.txt`);
  await ui.append("list.txt", "four\nfive");
  await ui.save();
  expect(await agent.read("list.txt")).toBe("\uFEFFone\r\ntwo\nthree\r\nfour\r\nfive");

  await ui.append("list.txt", "!");
  await page.keyboard.press("ControlOrMeta+s");
  await expect.poll(() => agent.read("list.txt")).toBe("\uFEFFone\r\ntwo\nthree\r\nfour\r\nfive!");
});

test("a save that conflicts loses neither side", async ({ page, ui, agent }) => {
  await agent.write("note.txt", "start");
  await page.goto(`${agent.path}/files?file=note.txt`);
  await ui.append("note.txt", " mine");
  await agent.write("note.txt", "start theirs");
  await ui.button("Save").click();
  await expect(ui.alert).toContainText("This file changed while you were editing it");
  await ui.button("What saving mine would change").click();
  await expect(page.getByRole("deletion")).toContainText("start theirs");
  await ui.inspect("conflict");

  await ui.button("Save mine as a copy").click();
  await expect(ui.editor("note.txt")).toHaveText("start theirs");
  expect(await agent.read("note-2.txt")).toBe("start mine");

  await ui.append("note.txt", " and mine");
  await agent.write("note.txt", "theirs again");
  await ui.button("Save").click();
  await ui.button("Save mine").click();
  await expect(page.getByText("Unsaved")).toBeHidden();
  expect(await agent.read("note.txt")).toBe("start theirs and mine");
});

test("an open file follows the agent, but never over unsaved edits", async ({ page, ui, agent, model }) => {
  await agent.write("note.txt", "first");
  await model.script(writes("note.txt", "second"), { text: ["Done."] }, writes("note.txt", "third"), {
    text: ["Done."],
  });
  await page.goto(`${agent.path}/chat?file=note.txt`);
  await expect(ui.editor("note.txt")).toHaveText("first");
  await ui.send("Change it");
  await expect(ui.editor("note.txt")).toHaveText("second");

  await page.goto(`${agent.path}/chat?file=note.txt`);
  await ui.append("note.txt", " mine");
  await ui.send("Again");
  await expect(ui.alert).toContainText("This file changed");
  await ui.leaveFor("Settings");
  await ui.confirm("Cancel");
  await expect(ui.editor("note.txt")).toHaveText("second mine");
  await ui.leaveFor("Settings");
  await ui.confirm("Discard");
  await expect(ui.heading("Settings")).toBeVisible();
});

test("a file that is not UTF-8 can't be edited, and downloads as it was uploaded", async ({
  page,
  ui,
  agent,
}) => {
  const latin1 = Buffer.from("café\r\n", "latin1");
  await page.goto(`${agent.path}/files`);
  await ui.pick("Upload files", { name: "menu.txt", mimeType: "text/plain", buffer: latin1 });
  await ui.file("menu.txt").click();
  await expect(ui.heading("This file is not UTF-8 text")).toBeVisible();
  await expect(ui.button("Save")).toBeHidden();

  const download = page.waitForEvent("download");
  await ui.button("Download").click();
  expect(await readFile(await (await download).path())).toEqual(latin1);
});

test("files are created, moved, deleted and brought back", async ({ page, ui, agent }) => {
  await page.goto(`${agent.path}/files`);
  await ui.button("New file").click();
  for (const [name, refusal] of Object.entries({
    "AGENTS.md": "That name is taken",
    "../up.md": "That path can’t be used",
  })) {
    await ui.field("Name").fill(name);
    await ui.button("Create").click();
    await expect(ui.alert).toContainText(refusal);
  }
  await ui.field("Name").fill("drafts/100% 草稿?.md");
  await ui.confirm("Create");
  await expect(ui.editor("drafts/100% 草稿?.md")).toBeVisible();

  await ui.choose("drafts", "Rename");
  await ui.field("Path").fill("final");
  await ui.confirm("Rename");
  await expect(ui.editor("final/100% 草稿?.md")).toBeVisible();
  await ui.choose("final", "Delete");
  await ui.confirm("Delete");
  await expect(ui.button("final")).toBeHidden();

  await ui.tab("History").click();
  await page
    .getByRole("listitem")
    .filter({ hasText: "Deleted final/" })
    .getByRole("button", { name: "Undo" })
    .click();
  await expect(page.getByText("Change undone")).toBeVisible();
  await ui.tab("Files").click();
  await expect(ui.button("final")).toBeVisible();
});

test("a folder of 10,000 files keeps a screenful in the page, wherever it is scrolled to", async ({
  page,
  ui,
  agent,
  member,
}) => {
  test.slow();
  const files = Array.from({ length: 10_000 }, (_, index) => ({
    name: `many/${10_000 + index}.txt`,
    input: "",
  }));
  const zip = await downloadZip([{ name: "AGENTS.md", input: "Count." }, ...files]).arrayBuffer();
  await member.send("POST", `${agent.path}/import`, new Uint8Array(zip));
  await page.goto(`${agent.path}/files`);
  await ui.button("many").click();
  const folder = page.getByRole("list", { name: "many" });
  const rows = folder.getByRole("listitem");
  const scrollTo = (share: number) =>
    folder.evaluate((list, share) => {
      const scroller = list.closest(".overflow-y-auto");
      scroller?.scrollTo(0, scroller.scrollHeight * share);
    }, share);

  for (let listed = 200; listed < 10_000; listed += 200) {
    await expect(rows.first()).toHaveAttribute("aria-setsize", String(listed));
    await scrollTo(1);
  }
  await expect(ui.file("19999.txt")).toBeAttached();
  await scrollTo(0.5);
  await expect(ui.file("15005.txt")).toBeInViewport();
  expect(await rows.count()).toBeLessThan(120);
  expect(await page.locator("*").count()).toBeLessThan(2500);
  expect((await folder.boundingBox())?.height).toBe(10_000 * 32);

  // The focus survives being scrolled far away.
  await ui.file("15005.txt").focus();
  await scrollTo(0);
  await expect(ui.file("10010.txt")).toBeInViewport();
  await page.keyboard.press("ArrowDown");
  await expect(ui.file("15006.txt")).toBeFocused();
  await expect(ui.file("15007.txt")).toBeAttached();
});

test("a transcript opens read-only", async ({ page, ui, agent, model }) => {
  await model.script({ text: ["Noted."] });
  await page.goto(agent.path);
  await ui.send("Remember the milk");
  for (const folder of ["agents", agent.path.replace("/agents/", ""), "sessions"])
    await ui.button(folder).click();
  await page.getByRole("link", { name: /\.jsonl$/ }).click();
  await expect(ui.editor("agents/")).toContainText("Remember the milk");
  await expect(ui.editor("agents/")).toHaveAttribute("aria-readonly", "true");
});
