import { gzipSync } from "node:zlib";
import { password } from "./support/Account";
import { writes } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

const plan = "# 本周计划\n\n- 周一：起草公告\n- 周五：发布\n";
const reply =
  "## 已完成\n\n**注意：**计划保存在 `notes/计划.md`。\n\n- [x] 起草公告\n- [ ] 发布\n\n```sh\ngit tag v1.0.0 && git push origin v1.0.0 --follow-tags --verbose\n```";

test.describe("in a Chinese browser with a dark theme", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark" });

  test("the console is Chinese from the first screen, and can be switched", async ({
    page,
    context,
    ui,
    agent,
    member,
    model,
  }) => {
    await context.clearCookies();
    await page.goto("/");
    await ui.field("用户名").fill(member.username);
    await ui.field("密码").fill("不对的密码");
    await ui.button("登录").click();
    await expect(ui.alert).toHaveText("用户名或密码错误。");
    await expect(page.locator("html")).toHaveAttribute("lang", "zh");
    await ui.inspect("dark-zh-login");
    await ui.field("密码").fill(password);
    await ui.button("登录").click();
    await expect(ui.heading("Scribe")).toBeVisible();
    await ui.inspect("dark-zh-agents");

    await model.script({ reasoning: ["先写文件。"], ...writes("notes/计划.md", plan) }, { text: [reply] });
    await page.goto(agent.path);
    await ui.field("消息").fill("帮我写一份本周计划");
    await ui.button("发送").click();
    await expect(page.getByRole("strong")).toHaveText("注意：");
    await ui.idle();
    await ui.link("计划.md").click();
    await expect(ui.field("notes/计划.md 的内容")).toContainText("起草公告");
    await ui.inspect("dark-zh-chat");

    await ui.link(`账户：${member.username}`).click();
    await expect(ui.heading("账户")).toBeVisible();
    await ui.inspect("dark-zh-account");
    await ui.field("主题").selectOption("light");
    await ui.field("语言").selectOption("en");
    await page.reload();
    await expect(ui.heading("Account")).toBeVisible();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true });

  test("the chat, its files and the menu take turns", async ({ page, ui, agent, model }) => {
    await model.script(writes("notes/a-rather-long-name-for-the-plan-of-the-week.md", plan), {
      text: [reply],
    });
    await page.goto(agent.path);
    await ui.composer.fill("Plan my week");
    await ui.button("Send").tap();
    await expect(ui.answer).toContainText(model.name);
    await ui.inspect("phone-chat");

    await ui.answer.getByRole("link").tap();
    await expect(ui.editor("notes/")).toBeVisible();
    await expect(ui.composer).toBeHidden();
    await ui.inspect("phone-editor");
    await ui.button("Hide the workspace").tap();
    await expect(ui.composer).toBeVisible();

    await ui.button("Open the menu").tap();
    await ui.inspect("phone-menu");
    await ui.leaveFor("Settings");
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(ui.heading("Settings")).toBeVisible();
  });
});

test("a new chat loads under 240 KB of compressed script, and one with answers under 300", async ({
  page,
  ui,
  agent,
  member,
  model,
}) => {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".js")) scripts.push(response.body());
  });
  const loaded = async () =>
    (await Promise.all(scripts.splice(0))).reduce((sum, script) => sum + gzipSync(script).length, 0);
  await page.goto(agent.path);
  await expect(ui.file("AGENTS.md")).toBeVisible();
  const fresh = await loaded();
  expect(fresh).toBeGreaterThan(0);
  expect(fresh).toBeLessThan(240_000);

  await model.script({ text: ["**Hello.**"] });
  await page.goto(`${agent.path}/chat/${(await member.talk(agent.path, "Hello")).conversationId}`);
  await expect(ui.answer.getByRole("strong")).toBeVisible();
  await expect(ui.file("AGENTS.md")).toBeVisible();
  const answered = await loaded();
  expect(answered).toBeGreaterThan(fresh);
  expect(answered).toBeLessThan(300_000);
});
