import type { Route } from "@playwright/test";
import { toasts } from "./support/Console";
import { expect, test } from "./support/fixtures";

test("the palette goes to pages, agents and conversations, and acts", async ({
  page,
  ui,
  agent,
  member,
  model,
}) => {
  await model.script({ text: ["Noted. The marmalade is extra."] });
  await member.talk(agent.path, "季度预算 for spring");
  await member.post("/agents", { name: "Cook" });
  const field = page.getByRole("combobox");
  const run = async (typed: string, found: string) => {
    await page.keyboard.press("ControlOrMeta+k");
    await field.fill(typed);
    await expect(page.getByRole("option", { selected: true })).toHaveText(found);
    await field.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  };

  await page.goto("/agents");
  await ui.button("Go to…").click();
  await expect(page.getByRole("option").first()).toBeVisible();
  await field.press("ArrowDown");
  await expect(page.getByRole("option").nth(1)).toHaveAttribute("aria-selected", "true");
  await ui.inspectBoth("palette");
  await field.fill("audit");
  await expect(page.getByRole("dialog")).toContainText("Nothing has those words");
  await field.fill("cook");
  for (const key of ["Enter", "Escape"])
    await field.dispatchEvent("keydown", { key, keyCode: 229, which: 229, isComposing: true });
  await expect(field).toHaveValue("cook");
  await field.press("Escape");
  await expect(ui.button("Go to…")).toBeFocused();

  await run("预算", "季度预算 for spring Scribe");
  await expect(ui.answer).toContainText("Noted.");
  await expect(ui.composer).toBeFocused();
  await run("memo", "Memory Scribe");
  await expect(ui.heading("Memory")).toBeVisible();
  await expect(page.getByRole("main")).toBeFocused();
  await run("marmalade", "季度预算 for spring In its messages");
  await expect(ui.answer).toContainText("Noted.");
  for (const action of ["Publish", "Share"]) {
    await ui.composer.press("ControlOrMeta+k");
    await field.fill(action);
    await page.getByRole("option", { name: `${action} Scribe`, exact: true }).click();
    await expect(page.getByRole("dialog", { name: action })).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(ui.composer).toBeFocused();
  }
  await run("cook", "Cook Agent");
  await expect(ui.heading("Cook")).toBeVisible();
  await run("dark", "Use the dark theme Action");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await run("中文", "中文 Language");
  await run("tokens", "API 令牌 账户");
  await expect(ui.tab("API 令牌")).toHaveAttribute("aria-selected", "true");
  await run("退出", "退出登录 操作");
  await expect(ui.button("登录")).toBeVisible();
});

test("the keyboard alone passes the sidebar, walks the tree, and uses a menu and a dialog", async ({
  page,
  ui,
  agent,
}) => {
  for (const file of ["notes/a.md", "notes/b.md"]) await agent.write(file, "kettle");
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.goto(`${agent.path}/files`);
  await expect(ui.button("notes")).toBeVisible();
  await press("Tab");
  await expect(ui.button("Skip to the page")).toBeInViewport();
  await press("Enter", "Tab");
  await expect(ui.button("Publish")).toBeFocused();

  await ui.button("notes").press("ArrowRight");
  await expect(ui.file("b.md")).toBeVisible();
  await press("ArrowRight", "ArrowDown");
  await expect(ui.file("b.md")).toBeFocused();
  await press("ArrowLeft");
  await expect(ui.button("notes")).toBeFocused();

  await press("ArrowDown", "Tab", "Enter");
  await page.getByRole("menuitem", { name: "Rename" }).press("Enter");
  await ui.field("Path").fill("notes/typed.md");
  await press("ControlOrMeta+k");
  await expect(ui.field("Path")).toBeFocused();
  const taken = await ui
    .field("Path")
    .evaluate(
      (field) =>
        !field.dispatchEvent(
          new KeyboardEvent("keydown", { key: "Enter", isComposing: true, bubbles: true, cancelable: true }),
        ),
    );
  expect(taken, "an input method's Enter submits nothing").toBe(true);
  await press("Escape");
  await expect(ui.button("Actions for a.md")).toBeFocused();

  await ui.field("Search the workspace").fill("kettle");
  await expect(ui.row("Search results", "notes/a.md")).toBeVisible();
  await expect(page.getByText("Searched by words alone")).toBeVisible();
});

test("a part whose code can't be fetched says so, and leaves the page as it is", async ({
  page,
  ui,
  agent,
}) => {
  await page.route("**/{Share,Conversation}Dialog-*.js", (route) => route.abort());
  await page.goto(`${agent.path}/files?file=AGENTS.md`);
  await ui.append("AGENTS.md", "unsaved words");
  await ui.button("Share").click();
  await expect(ui.alert).toContainText("This could not be shown");
  await expect(ui.editor("AGENTS.md")).toContainText("unsaved words");

  await ui.save();
  await ui.newChat();
  await ui.button("Permissions in this conversation").click();
  await expect(ui.alert).toHaveCount(2);
  await expect(ui.composer).toBeVisible();
});

test("a button keeps the focus while it is busy and acts once, and a refusal is explained in Chinese", async ({
  page,
  ui,
  agent,
}) => {
  await page.goto(agent.path);
  await ui.button("Go to…").click();
  await page.getByRole("option", { name: "中文" }).click();
  await expect(ui.button("前往…")).toBeVisible();
  await page.goto("/new");
  await ui.button("从空白开始").click();
  await ui.field("名称").fill("长".repeat(101));
  const held: Route[] = [];
  await page.route("**/api/v1/agents", (route) => void held.push(route));
  await ui.button("创建").press("Enter");
  await expect(ui.button("创建")).toBeDisabled();
  await page.keyboard.press("Enter");
  await expect.poll(() => held).toHaveLength(1);
  await held[0]?.continue();
  await expect(ui.alert).toContainText("名称过长，请缩短到 100 个字符以内。");
  await expect(ui.button("创建")).toBeFocused();
  expect(held).toHaveLength(1);

  await page.keyboard.press("Enter");
  await expect.poll(() => held).toHaveLength(2);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await held[1]?.continue();
  await expect(page.locator(toasts), "a failure outlives its dialog").toContainText("名称过长");
});
