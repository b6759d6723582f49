import { calls } from "./support/FakeModel";
import { loopback, startWiki } from "./support/mcpServer";
import { agentOf, expect, test } from "./support/team";

test.use({ flags: [loopback] });

const sketch = `<name>HR helper</name><description>Answers questions from the wiki.</description>
<instructions>Look everything up in the wiki.</instructions><starter>How many holidays do I have?</starter>
<skill><name>book-leave</name><description>Writes a request for leave.</description><instructions>1. Ask for the dates.</instructions></skill>
<subagent><name>auditor</name><description>Checks answers.</description><instructions>Look it up again.</instructions></subagent>`;

test("someone builds, tries and publishes an agent with an MCP tool, and never opens a file", async ({
  team,
  model,
}) => {
  test.slow();
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const wiki = await startWiki("wiki-key-123");
  const visited: string[] = [];
  ada.page.on("framenavigated", (frame) => visited.push(frame.url()));
  const tick = (name: string) => ada.page.getByRole("checkbox", { name, exact: true });

  await test.step("a sentence becomes a first version, after an answer that was cut off", async () => {
    await ada.page.goto("/agents");
    await ada.button("New agent").click();
    await expect(ada.button("Research lead")).toBeVisible();
    await ada.inspectBoth("new-agent");
    await model.script({ text: [sketch.slice(0, 100)], finish: "length" }, { text: [sketch] });
    await ada.field("What should it do?").fill("I want an agent that answers HR questions");
    await ada.button("Draft it").click();
    await expect(ada.alert).toContainText("cut off");
    await expect(ada.field("What should it do?")).toHaveValue("I want an agent that answers HR questions");
    await ada.button("Draft it").click();
    await expect(ada.field("Name")).toHaveValue("HR helper");
    await ada.inspect("sketch");
    await tick("Subagent: auditor").uncheck();
    await ada.confirm("Create");
    await expect(ada.field("Instructions")).toHaveValue("Look everything up in the wiki.");
  });

  await test.step("she fills in the form", async () => {
    await ada.field("Starter prompt 2").fill("Book a day off");
    await ada.pick("Add files to knowledge", {
      name: "hours.md",
      mimeType: "text/plain",
      buffer: Buffer.from("We open at nine."),
    });
    await expect(ada.row("Knowledge files", "hours.md")).toBeVisible();
    await ada.button("Write a subagent").click();
    await ada.dialog.getByLabel("Name").fill("Second opinion");
    await ada.dialog.getByLabel("When to use it").fill("When: a rule is unclear");
    await ada.dialog.getByLabel("Instructions").fill("Read the rule afresh.");
    await ada.inspect("write-subagent");
    await ada.confirm("Save");
    await expect(ada.rows("Subagents")).toHaveText([/second-opinion/]);
    await tick("book-leave").uncheck();
    const denied = ada.page.waitForResponse("**/built-in-tools/switch");
    await tick("Use the web").uncheck();
    await denied;
    const agent = new URL(ada.page.url()).pathname.replace(/\/build.*/, "");
    expect(JSON.parse(await ada.read(agent, "tools.json"))).toEqual({ deny: ["web_fetch", "web_search"] });
  });

  await test.step("she pastes an MCP server’s config, and leaves out one of its tools", async () => {
    const server = { url: wiki.url, headers: { Authorization: "Bearer wiki-key-123" } };
    await ada.button("Add an MCP server").click();
    await ada.field("Config or address").fill(JSON.stringify({ mcpServers: { wiki: server } }));
    await ada.confirm("Add");
    await expect(ada.section("MCP servers")).toContainText("Working");
    await tick("delete_page").uncheck();
  });

  await test.step("she tries it beside the form, with the instructions that she has only just typed", async () => {
    await model.script(calls(["mcp__wiki__search_pages", { query: "holidays" }]), {
      text: ["You have 25 days."],
    });
    await ada.button("How many holidays do I have?").click();
    await ada.field("Instructions").fill("Look everything up in the wiki. Sign off with HERON.");
    await ada.button("Send").click();
    await ada.approval().getByRole("button", { name: "Allow once" }).click();
    await expect(ada.answer).toContainText("You have 25 days.");
    await ada.idle();
    const told = JSON.stringify((await model.requests()).at(-1));
    expect(wiki.calls).toEqual([
      { tool: "search_pages", arguments: { query: "holidays" }, key: "wiki-key-123" },
    ]);
    expect(told).toMatch(/HERON.*second-opinion.*everyone has 25 days/);
    expect(told).not.toMatch(/book-leave|auditor|web_fetch|delete_page|wiki-key/);
    await expect(tick("book-leave")).not.toBeChecked();
    await ada.inspect("builder");
    await ada.section("HTTP tools").scrollIntoViewIfNeeded();
    await ada.inspectBoth("builder-tools");
  });

  await test.step("she publishes it, and Ben gets her starter prompts", async () => {
    await ada.field("Starter prompt 3").fill("When do we open?");
    await ada.open("Publish");
    await expect(ada.dialog).toContainText("When do we open?");
    await ada.confirm("Publish");
    await expect(ada.bar).toContainText("Others get version 1.");
    expect(visited.filter((address) => address.includes("file"))).toEqual([]);

    const agent = new URL(ada.page.url()).pathname.replace(/\/build.*/, "");
    await ada.api.post(`${agent}/grants`, { userId: ben.id, level: "run" });
    await ben.page.goto(agent);
    await ben.button("Book a day off").click();
    await expect(ben.composer).toHaveValue("Book a day off");
    await expect(ben.link("Builder")).toBeHidden();
  });
  wiki.stop();
});

test("the form and the files never damage each other, and a conflict loses no typing", async ({ team }) => {
  const ada = await team.join("ada");
  const cleo = await team.join("cleo");
  const agent = await agentOf(ada, [cleo, "edit"]);
  const stored = async (file: string) =>
    Buffer.from(await (await ada.api.send("GET", `${agent}/files/${file}`)).arrayBuffer()).toString();
  const skill = "skills/notes/SKILL.md";
  await ada.write(agent, "AGENTS.md", "\uFEFFOne\r\nTwo\nThree\r\n");
  await ada.write(agent, skill, "---\r\n# Ours\r\ndescription: Notes\r\nx-team: 7\r\n---\r\nOld\r\n");
  await ada.page.goto(`${agent}/build`);
  const saved = ada.page.getByText("Draft saved");

  /** Has Cleo get in just before Ada's next request of this kind. */
  async function overtake(address: string, change: () => Promise<unknown>) {
    let done = false;
    await ada.page.route(`**/api/v1${agent}${address}`, async (route) => {
      if (!done && route.request().method() !== "GET") {
        done = true;
        await change();
      }
      await route.continue();
    });
  }

  await test.step("instructions", async () => {
    await ada.field("Instructions").fill("One\nTwo\nThree\nFour\n");
    await ada.field("Instructions").blur();
    await expect(saved).toBeVisible();
    expect(await stored("AGENTS.md")).toBe("\uFEFFOne\r\nTwo\nThree\r\nFour\r\n");

    await overtake("/files/AGENTS.md", () => cleo.write(agent, "AGENTS.md", "Cleo’s"));
    await ada.field("Instructions").fill("Ada’s");
    await ada.field("Instructions").blur();
    await expect(ada.alert).toContainText("This file changed while you were editing it");
    await ada.leaveFor("Settings");
    await ada.confirm("Cancel");
    await expect(ada.field("Instructions")).toHaveValue("Ada’s");
    await ada.button("Save mine").click();
    await expect(saved).toBeVisible();
    expect(await stored("AGENTS.md")).toBe("\uFEFFAda’s");
  });

  await test.step("instructions in UTF-16", async () => {
    const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
    await cleo.api.send("PUT", `${agent}/files/AGENTS.md`, utf16("你好\r\n"));
    await ada.page.reload();
    await expect(ada.field("Instructions")).toHaveValue("你好\n");
    await ada.field("Instructions").fill("你好\n再见\n");
    await ada.field("Instructions").blur();
    await expect(saved).toBeVisible();
    const file = await ada.api.send("GET", `${agent}/files/AGENTS.md`);
    expect(Buffer.from(await file.arrayBuffer())).toEqual(utf16("你好\r\n再见\r\n"));
  });

  await test.step("settings", async () => {
    const hers = JSON.stringify({ name: "Cleo’s", settings: { maxSteps: 7 } });
    await overtake("", () => cleo.api.send("PATCH", agent, hers));
    await ada.field("Name").fill("Ada’s");
    await ada.field("Name").blur();
    await expect(ada.alert).toContainText("Name is now “Cleo’s”.");
    await ada.inspect("builder-conflict");
    await ada.button("Save mine").click();
    await expect(saved).toBeVisible();
    expect(await ada.api.get(agent)).toMatchObject({ name: "Ada’s", settings: { maxSteps: 7 } });
  });

  await test.step("a skill", async () => {
    const hers = "---\r\n# Ours\r\ndescription: Minutes\r\nx-team: 7\r\n---\r\nHers\r\n";
    await overtake("/abilities/text", () => cleo.write(agent, skill, hers));
    await ada.button("Edit notes").click();
    await ada.field("Steps").fill("Mine\nToo");
    await ada.button("Save").click();
    await expect(ada.dialog).toContainText("They wrote:Hers");
    await ada.confirm("Save mine");
    expect(await stored(skill)).toBe(hers.replace("Hers", "Mine\r\nToo"));
  });
});

test("an admin turns an agent into a template, which a member starts from on a phone", async ({ team }) => {
  const ada = await team.join("ada");
  const li = await team.join("li", { locale: "zh-CN", viewport: { width: 375, height: 720 } });
  await team.admin.send("PATCH", `/users/${ada.id}`, JSON.stringify({ admin: true }));

  await ada.page.goto("/new");
  await ada.button("Support desk").click();
  await ada.confirm("Create");
  await ada.pick("Add files to knowledge", {
    name: "pay.md",
    mimeType: "text/plain",
    buffer: Buffer.from("Private"),
  });
  await ada.button("Delete pay.md").click();
  await ada.confirm("Delete");
  await ada.goTo("Settings");
  await ada.button("Make a template").click();
  await ada.dialog.getByLabel("Name").fill("Acme help");
  await ada.confirm("Create");

  await li.page.goto("/new");
  await expect(li.button("数据分析师")).toBeVisible();
  await li.button("Acme help").click();
  await li.confirm("创建");
  await expect(li.rows("技能")).toHaveText([/find-answer/, /hand-over/]);
  await expect(li.section("知识库")).toContainText("还没有文档。");
  await expect(li.page.getByRole("checkbox", { name: "访问网络" })).not.toBeChecked();
  await li.inspect("builder-phone-zh");
  await li.tab("试用").click();
  await expect(li.button("I need to talk to a person")).toBeVisible();
  await expect(li.field("指令")).toBeHidden();
  await li.inspect("builder-phone-try-zh");

  await ada.page.goto("/new");
  await ada.button("Remove the template Acme help").click();
  await ada.confirm("Delete");
  await expect(ada.button("Acme help")).toBeHidden();
});

test("a support desk’s callers can open what it cites only once its owner allows that", async ({
  team,
  model,
}) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const { id } = await ada.api.post("/agents", { name: "Help", template: "support-desk" });
  const agent = `/agents/${id}`;
  await ada.write(agent, "knowledge/hours.md", "# Hours\n\nWe open at nine.\n");
  await ada.api.post(`${agent}/grants`, { userId: ben.id, level: "run" });

  await model.script({ text: ["See [our hours](knowledge/hours.md#3)."] });
  await ben.page.goto(agent);
  await expect(ben.link("Permissions")).toHaveText("Permissions");
  await ben.send("When do you open?");
  await ben.link("our hours").click();
  await expect(ben.heading("This is not one of your files")).toBeVisible();

  await ada.page.goto(`${agent}/settings`);
  await ada.field("Citations").selectOption("Open for everyone who may run it");
  const saved = ada.page.waitForResponse((response) => response.request().method() === "PATCH");
  await ada.button("Save").click();
  await saved;
  await ada.api.post(`${agent}/publish`, {});
  await ben.page.reload();
  await expect(ben.editor("knowledge/hours.md")).toContainText("We open at nine.");
  await expect(ben.section("knowledge/hours.md")).toContainText("Read-only");
  await ben.inspect("citation-with-run");
});
