import { calls } from "./support/FakeModel";
import { agentOf, expect, test } from "./support/team";

const skill = (name: string, description: string, more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nFollow the steps of ${name}.\n`;

test.describe("with learning at once", () => {
  test.use({ flags: ["--learn-after", "100ms"] });

  test("a fact that was learned between conversations leads back to its own", async ({ team, model }) => {
    const ada = await team.join("ada", { timezoneId: "America/Los_Angeles" });
    const agent = await agentOf(ada);
    await model.script({ text: ["Nice name."] }, { text: ["1: The user's sister is called Mei."] });
    await ada.page.goto(agent);
    await ada.send("My sister is called Mei");
    await expect.poll(async () => JSON.stringify(await ada.api.get(`${agent}/memory`))).toContain("Mei");
    await ada.tab("History").click();
    await ada.lookAgain();
    await expect(ada.row("Changes", "Learned from conversations")).toContainText("Scribe, for ada");

    await ada.goTo("Memory");
    const day = /<!-- (\S+) /.exec(await ada.read(agent, "MEMORY.md"))?.[1] ?? "";
    const shown = new Date(day).toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });
    await ada
      .row("Memory", "sister is called Mei")
      .getByRole("link", { name: `From a conversation on ${shown}` })
      .click();
    await expect(ada.questions).toHaveText(["My sister is called Mei"]);
  });
});

test("memory is shown, added to, corrected and forgotten", async ({ page, ui, agent, model }) => {
  await model.script(calls(["memory_save", { content: "Prefers meetings in the morning." }]), {
    text: ["Noted."],
  });
  await page.goto(`${agent.path}/memory`);
  await expect(ui.heading("Nothing is remembered yet")).toBeVisible();
  await ui.newChat();
  await ui.send("I like morning meetings");
  await expect(ui.call("Remember")).toContainText("Prefers meetings in the morning.");
  await ui.idle();

  await ui.goTo("Memory");
  await ui.button("Add a fact").click();
  await ui.field("Fact").fill("My password is hunter2");
  await ui.button("Remember").click();
  await expect(ui.alert).toContainText("looks like a password");
  await ui.field("Fact").fill("Works in <b>Lisbon</b>,\nfrom home.");
  await ui.confirm("Remember");
  await expect(ui.row("Memory", "Works in <b>Lisbon</b>, from home.")).toContainText("Written by hand");

  await ui.choose("Prefers meetings in the morning.", "Correct");
  await ui.field("Fact").fill("Prefers meetings after lunch.");
  await ui.confirm("Save");
  await expect(ui.row("Memory", "after lunch")).toContainText("From a conversation");
  await ui.inspectBoth("memory");

  await ui.choose("Prefers meetings after lunch.", "Forget");
  await ui.confirm("Forget");
  await expect(ui.row("Memory", "")).toHaveCount(1);
  await ui.link("MEMORY.md").click();
  await expect(ui.editor("MEMORY.md")).toContainText("Lisbon");
  expect(await agent.read("MEMORY.md")).not.toContain("meetings");
  await ui.tab("History").click();
  await expect(ui.row("Changes", "Edited the memory")).toHaveCount(3);
  await expect(ui.row("Changes", "Remembered")).toHaveCount(1);
});

test("a temporary conversation is marked, remembers nothing, and the next is ordinary", async ({
  page,
  ui,
  agent,
  model,
  member,
}) => {
  await model.script(calls(["memory_save", { content: "Is planning a surprise." }]), {
    text: ["I can't keep that."],
  });
  await page.goto(agent.path);
  await ui.button("Temporary conversation").click();
  await ui.send("Between us");
  await expect(ui.answer).toContainText("I can't keep that.");
  await page.reload();
  const note = page.getByText("the agent learns nothing from this conversation");
  await expect(note).toBeVisible();
  await expect(ui.row("Conversations", "Between us").getByRole("img", { name: "Temporary" })).toBeVisible();
  expect(await member.get(`${agent.path}/memory`)).toEqual({ entries: [] });
  await ui.inspectBoth("temporary");

  await ui.newChat();
  await expect(ui.button("Temporary conversation")).toHaveAttribute("aria-pressed", "false");
  await expect(note).toBeHidden();
});

test("a slash completes a skill, and the Skills page counts its use and shows problems", async ({
  page,
  ui,
  agent,
  model,
}) => {
  await agent.write(
    "skills/weekly-report/SKILL.md",
    skill("weekly-report", "Writes the weekly sales report."),
  );
  await agent.write("skills/review/SKILL.md", skill("review", "Reviews a draft."));
  await agent.write(
    "skills/recipes/SKILL.md",
    skill("recipes", "For the agent alone.", "user-invocable: false\n"),
  );
  await agent.write("skills/blank/SKILL.md", "");
  await agent.write(
    "subagents/checker.md",
    "---\ndescription: Checks figures.\ntools: Read, Teleport\n---\nCheck.",
  );
  await model.script({ text: ["Here it is."] });
  await page.goto(agent.path);

  const options = page.getByRole("listbox", { name: "Skills" }).getByRole("option");
  await ui.composer.fill("/re");
  await expect(options).toHaveText([/^\/review/, /^\/weekly-report/]);
  await ui.inspectBoth("skill-completion");
  await ui.composer.press("Escape");
  await expect(options).toHaveCount(0);
  await ui.composer.press("Backspace");
  await ui.composer.press("ArrowDown");
  await ui.composer.press("Enter");
  await expect(ui.composer).toHaveValue("/weekly-report ");
  await page.keyboard.type("for May");
  await ui.composer.press("Enter");
  await expect(ui.answer).toContainText("Here it is.");
  expect(await model.heard()).toContain("Follow the steps of weekly-report.");

  await ui.goTo("Skills");
  await expect(ui.row("Skills", "weekly-report")).toContainText(/Part of the agent.*sales report.*Used once/);
  await expect(ui.row("Skills", "blank")).toContainText("Can’t be used");
  await expect(ui.row("Subagents", "checker")).toContainText(/Checks figures.*Teleport/);
  await ui.inspectBoth("skills");
  await ui.link("subagents/checker.md").click();
  await expect(ui.editor("subagents/checker.md")).toContainText("Check.");
});

test("someone who may only run an agent has their own skills, and not its instructions", async ({
  team,
  model,
}) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben", { locale: "zh-CN" });
  const agent = await agentOf(ada);
  await ada.write(agent, "skills/house/SKILL.md", skill("house", "The house style."));
  await ada.api.post(`${agent}/grants`, { userId: ben.id, level: "run" });
  const made = { action: "create", name: "minutes", content: skill("minutes", "整理会议纪要。") };
  await model.script(calls(["skill_manage", made]), { text: ["好了。见[写作规范](skills/house/SKILL.md)"] });
  await ben.page.goto(agent);
  await ben.page.getByRole("textbox", { name: "消息" }).fill("把这个做法保存为技能");
  await ben.button("发送").click();
  await expect(ben.page.getByRole("log")).toContainText(/修改技能.*好了。/);
  await ben.page.getByRole("button", { name: /^上下文已使用/ }).click();
  await ben.dialog.getByRole("button", { name: /^指令与记忆/ }).click();
  await expect(ben.dialog).toContainText("未与你共享");
  await expect(ben.dialog).not.toContainText("house style");
  await ben.button("关闭").click();

  await ben.link("写作规范").click();
  await expect(ben.heading("这不是你的文件")).toBeVisible();

  await ben.goTo("技能");
  await expect(ben.rows("技能")).toHaveText([/^minutes仅自己可见/]);
  await expect(ben.page.getByText("智能体自带的技能和子智能体未与你共享")).toBeVisible();
  await ben.inspectBoth("skills-zh");
});

test("every tool that the server offers has a label", async ({ page, ui, agent, member }) => {
  const { tools } = (await member.get("/tools")) as { tools: { name: string }[] };
  await page.goto(`${agent.path}/permissions`);
  const labels = ui.field("Tool").getByRole("option");
  await expect(labels).toHaveCount(tools.length);
  await expect(labels.filter({ hasText: "_" })).toHaveCount(0);
});
