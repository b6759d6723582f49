import { writes } from "./support/FakeModel";
import type { Person } from "./support/Person";
import { agentOf, expect, test } from "./support/team";

const reads = (path: string) => ({ calls: [{ name: "read_file", arguments: JSON.stringify({ path }) }] });

test("three people share, run, edit, publish, roll back, fork and revoke", async ({ team, model }) => {
  test.slow();
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const cleo = await team.join("cleo");
  let link = "";

  /** Sends a message, and returns the last request that the model got for it. */
  async function ask(person: Person, message: string, ...steps: Parameters<typeof model.script>) {
    await model.script(...steps, { text: [`Done with: ${message}`] });
    await person.send(message);
    await expect(person.answer).toContainText(`Done with: ${message}`);
    await person.idle();
    const request = (await model.requests()).at(-1);
    return { system: request?.system, whole: JSON.stringify(request) };
  }

  await test.step("Ada builds an agent that nobody else can open", async () => {
    await ada.page.goto("/agents");
    await ada.createBlank("Scribe");
    await ada.field("Instructions").fill("Sign off with HERON.");
    await ada.newChat();
    await expect(ada.bar).toContainText("You edit and chat with the draft. Nothing is published yet.");
    await ask(ada, "Remember my salary", writes("MEMORY.md", "ada-earns-plenty"));

    await ben.page.goto(ada.page.url());
    await expect(ben.alert).toContainText("you don’t have access");
  });

  await test.step("she lets Ben run it and Cleo edit it, which publishes it", async () => {
    await ada.open("Share");
    await expect(ada.dialog).toContainText("Everyone’s memory, files and conversations stay their own.");
    await expect(ada.dialog).toContainText("The first share publishes the draft");
    await expect(ada.dialog.getByRole("radio", { checked: true })).toHaveAccessibleDescription(/no vault/);
    await ada.inspect("share-first");
    await ada.grant("ben", "Can run");
    await expect(ada.dialog).not.toContainText("The first share");
    await ada.grant("cleo", "Can edit");
    link = await ada.field("Link").inputValue();
    await ada.inspect("share");
    await ada.button("Close").click();
    await expect(ada.bar).toContainText("Others get version 1.");
  });

  await test.step("Ben runs it, and sees neither its definition nor anything of Ada's", async () => {
    await ben.page.goto("/agents");
    await expect(ben.shelf("Shared with you")).toHaveText([/Scribe.*Can run.*By ada/]);
    await ben.shelf("Shared with you").click();
    await expect(ben.bar).toContainText("Shared by ada. Version 1.");

    const sent = await ask(ben, "Note my plans", reads("AGENTS.md"), writes("plans.md", "ben-is-leaving"));
    expect(sent.system).toContain("HERON");
    expect(sent.whole).not.toContain("ada-earns-plenty");
    await ben.page.getByRole("button", { name: /^Read file/ }).click();
    await expect(ben.page.getByRole("group", { name: "Read file" })).toContainText("The result is hidden");
    await expect(ben.file("plans.md")).toBeVisible();
    await expect(ben.page.getByRole("list", { name: "Files" }).getByRole("link")).toHaveText(["plans.md"]);
    await expect(ben.page.locator("body")).not.toContainText("HERON");
    await expect(ben.bar.getByRole("button")).toHaveCount(0);
    await ben.unfoldPages();
    await expect(ben.pages.getByRole("link", { name: /Settings|versions|Usage|salary/ })).toHaveCount(0);
    await ben.inspect("run-level");
  });

  await test.step("Cleo edits the draft and chats with it, while Ben keeps version 1", async () => {
    await cleo.page.goto(link);
    await expect(cleo.bar.getByRole("button")).toHaveText(["Fork", "Publish"]);
    await expect(cleo.page.getByRole("list", { name: "Files" }).getByRole("link")).toHaveText(["AGENTS.md"]);
    await cleo.file("AGENTS.md").click();
    await cleo.append("AGENTS.md", " Then say OTTER.");
    await expect(cleo.bar).not.toContainText("Unpublished changes");
    await cleo.save();
    await expect(cleo.bar).toContainText("Others get version 1. Unpublished changes");

    const sent = await ask(cleo, "Try the draft");
    expect(sent.system).toContain("OTTER");
    expect(sent.whole).not.toMatch(/ada-earns-plenty|ben-is-leaving/);
    await cleo.inspect("edit-level");
    expect((await ask(ben, "Anything new?")).whole).not.toContain("OTTER");
  });

  await test.step("she publishes, and Ben's next message gets version 2", async () => {
    await cleo.open("Publish");
    await expect(cleo.dialog.getByRole("insertion")).toContainText(["Then say OTTER."]);
    await cleo.field("Note").fill("Adds the otter");
    await cleo.confirm("Publish");
    await expect(cleo.bar).toContainText("Others get version 2.");
    await expect(cleo.bar).not.toContainText("Unpublished changes");

    expect((await ask(ben, "And now?")).system).toContain("OTTER");
    await expect(ben.bar).toContainText("Version 2.");
  });

  await test.step("Ada reads the change and rolls it back, which leaves the draft", async () => {
    await ada.goTo("Published versions");
    const versions = ada.rows("Published versions");
    await expect(versions).toHaveText([/Version 2 Current.*Adds the otter.*cleo/, /Version 1.*ada/]);
    await ada.page.getByRole("button", { name: /^Version 2/ }).click();
    await expect(ada.page.getByRole("insertion")).toContainText(["Then say OTTER."]);
    await ada.button("Roll back to version 1").click();
    await expect(versions.first()).toContainText(/Version 3 Current.*Rolled back to version 1/);
    await expect(ada.bar).toContainText("Others get version 3. Unpublished changes");
    await ada.inspect("versions");

    const { system } = await ask(ben, "Once more");
    expect(system).toContain("HERON");
    expect(system).not.toContain("OTTER");
    expect((await ask(cleo, "Is my draft still here?")).system).toContain("OTTER");
  });

  const conversation = ben.page.url();
  let fork = "";
  await test.step("raised to fork, Ben reads the published version and copies it", async () => {
    await ada.open("Share");
    await ada.field("Level of ben").selectOption("Can fork");
    await expect(ada.field("Level of ben")).toHaveAttribute("aria-busy", "false");
    await ben.lookAgain();
    await ben.file("AGENTS.md").click();
    await expect(ben.editor("AGENTS.md")).toHaveText("Sign off with HERON.");
    await expect(ben.editor("AGENTS.md")).toHaveAttribute("aria-readonly", "true");

    await ben.open("Fork");
    await expect(ben.dialog).toContainText("published version 3");
    await ben.field("Name").fill("Ben’s scribe");
    await ben.inspect("fork");
    await ben.confirm("Fork");
    await expect(ben.bar).toContainText("Nothing is published yet.");
    await expect(ben.page.getByRole("list", { name: "Files" }).getByRole("link")).toHaveText(["AGENTS.md"]);
    fork = ben.page.url();
    await ben.file("AGENTS.md").click();
    await ben.append("AGENTS.md", " Then say BADGER.");
    await ben.save();
    const sent = await ask(ben, "Try my own");
    expect(sent.system).toContain("Sign off with HERON. Then say BADGER.");
    expect(sent.whole).not.toMatch(/OTTER|ada-earns-plenty|ben-is-leaving/);
    expect((await ask(cleo, "Did the fork reach us?")).whole).not.toContain("BADGER");
  });

  await test.step("revoked in the middle of an answer, he keeps what is his", async () => {
    await ben.page.goto(conversation);
    await model.script({ text: ["To begin with, ", "never mind."], holdAfter: 1 });
    await ben.send("One last thing");
    await expect(ben.answer).toContainText("To begin with,");
    await ben.composer.fill("Half a thought");

    await ada.button("Stop sharing with ben").click();
    await ada.button("Stop sharing").click();
    await expect(ada.button("Stop sharing")).toBeHidden();
    await expect(ada.rows("Shared with")).toHaveText([/cleo/]);
    await expect(ben.page.getByText("You no longer have “Scribe”")).toBeVisible();
    await expect(ben.answer).toContainText("Stopped");
    await expect(ben.field("Your unsent message")).toHaveValue("Half a thought");
    await expect(ben.page.getByRole("button", { name: /^(Send|Retry|Fork|New file)$/ })).toHaveCount(0);
    await expect(ben.alert).toHaveCount(0);
    await expect(ben.file("AGENTS.md")).toBeHidden();
    await ben.file("plans.md").click();
    await expect(ben.editor("plans.md")).toHaveText("ben-is-leaving");
    await ben.inspect("lost");

    await ben.link("Agents").click();
    await expect(ben.shelf("Your agents")).toHaveText([/Ben’s scribe/]);
    await expect(ben.shelf("Shared with you")).toHaveCount(0);
    await ben.page.goto(fork);
    expect((await ask(ben, "Still mine?")).system).toContain("BADGER");
  });
});

test("the owner sees who has access through what, and the highest grant wins", async ({ team }) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  await team.join("cleo");
  const group = await team.admin.post("/groups", { name: "Support" });
  await team.admin.send("PUT", `/groups/${group.id}/members/${ben.id}`);
  const agent = await agentOf(ada);

  await ada.page.goto(agent);
  await ada.open("Share");
  await ada.grant("Everyone", "Can run");
  await ada.grant("Support", "Can edit");
  await ada.grant("ben", "Can fork");
  await ada.tab("Who has access").click();
  const people = ada.rows("Who has access");
  await expect(people).toHaveText([
    /adaOwner$/,
    /admin.*Can run through everyone/,
    /ben.*Can edit through the group Support · Can fork directly · Can run through everyone.*Can edit$/,
    /cleo.*Can run through everyone.*Can run$/,
  ]);
  await ada.inspect("share-access");

  await ada.tab("Shared with").click();
  await ada.button("Stop sharing with Support").click();
  await ada.button("Stop sharing").click();
  await expect(ada.button("Stop sharing")).toBeHidden();
  await expect(ada.rows("Shared with")).toHaveCount(2);
  await ada.tab("Who has access").click();
  await ada.field("Search people").fill("BE");
  await expect(people).toHaveText([/ben.*Can fork$/]);
});

test("a transfer makes the owner an editor", async ({ team }) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const agent = await agentOf(ada);
  await ada.page.goto(`${agent}/settings`);
  await ada.open("Share");
  await ada.button("Transfer ownership").click();
  await ada.select("New owner", "ben");
  await ada.inspect("transfer");
  await ada.confirm("Transfer");
  await expect(ada.bar.getByRole("button")).toHaveText(["Fork", "Publish"]);
  await expect(ada.button("Delete agent")).toBeHidden();

  await ben.page.goto("/agents");
  await ben.shelf("Your agents").click();
  await ben.open("Share");
  await expect(ben.field("Level of ada")).toHaveValue("edit");
});

test("sharing and publishing fit a phone, in Chinese and in the dark", async ({ team }) => {
  const phone = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };
  const ada = await team.join("ada", { ...phone, locale: "zh-CN", colorScheme: "dark" });
  const agent = await agentOf(ada, [await team.join("ben"), "fork"]);
  await ada.write(agent, "AGENTS.md", "请用中文回答。\n");
  await ada.page.goto(`${agent}/versions`);
  await expect(ada.page.getByText("有未发布的修改")).toBeVisible();
  await expect(ada.rows("已发布版本")).toHaveCount(1);
  await ada.inspect("phone-versions");

  await ada.button("共享").tap();
  await ada.field("ben 的权限").scrollIntoViewIfNeeded();
  await ada.inspect("phone-share");
  await ada.button("关闭").tap();
  await ada.button("发布").tap();
  await expect(ada.dialog.getByRole("insertion")).toContainText("请用中文回答。");
  await ada.inspect("phone-publish");
  await ada.confirm("发布");
  await expect(ada.page.getByText("其他人使用版本 2。")).toBeVisible();
});
