import { calls } from "./support/FakeModel";
import type { Person } from "./support/Person";
import { agentOf, expect, test } from "./support/team";

const good = "Lists action items with an owner and a date.";
const bad = "Never commits to a time.";
const badSteps = "Answer every question about time with whenever.";
const loads = (skillId: string) => calls(["load_skill_through_path", { skillId, path: "SKILL.md" }]);
const learns = (name: string, description: string, steps: string, reason: string) =>
  calls([
    "skill_manage",
    {
      action: "create",
      name,
      reason,
      content: `---\nname: ${name}\ndescription: ${description}\n---\n${steps}\n`,
    },
  ]);

test("a knowledge file is proposed from the files, and withdrawn", async ({ team }) => {
  const ben = await team.join("ben");
  const agent = await agentOf(await team.join("ada"), [ben, "run"]);
  await ben.write(agent, "knowledge/tips.md", "Reboot first.");
  await ben.write(agent, "skills/reboot/SKILL.md", "Turn it off and on.");
  await ben.page.goto(`${agent}/skills`);
  await ben.button("Propose").click();
  await expect(ben.section("What will be sent")).toContainText("Turn it off and on.");
  await ben.confirm("Cancel");
  await ben.page.goto(`${agent}/files?file=knowledge/tips.md`);
  await ben.file("tips.md").hover();
  await ben.choose("tips.md", "Propose");
  await ben.confirm("Send to the editors");
  await expect(ben.section("What you sent")).toContainText("Reboot first.");
  await ben.button("Withdraw").click();
  await ben.confirm("Withdraw");
  await expect(ben.heading("No proposals here yet")).toBeVisible();
});

test("one person's correction reaches everyone, and a lesson that breaks a check reaches nobody", async ({
  team,
  model,
}) => {
  test.slow();
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const cleo = await team.join("cleo");
  const agent = await agentOf(ada, [ben, "run"], [cleo, "run"]);
  const check = "When is the stand-up?";
  await ada.write(agent, "checks/stand-up.yaml", `message: ${check}\nexpect:\n  - says: nine\n`);
  await ada.api.post(`${agent}/publish`, {});
  await model.otherwise({ text: ["At nine."] });
  const lastPrompt = async () => (await model.requests()).at(-1)?.system;
  /** Asks in a new conversation, and returns all that the model was then sent. */
  async function askAfresh(person: Person) {
    await person.page.goto(agent);
    await person.send("When do we meet?");
    await expect(person.answer).toContainText("At nine.");
    await person.idle();
    return JSON.stringify((await model.requests()).at(-1));
  }

  await test.step("Ben corrects the agent, and it learns a skill", async () => {
    await model.script(
      { text: ["You talked about the launch."] },
      learns("minutes", good, "Put who and when on every line.", "Ben wants owners and dates in minutes."),
      { text: ["I will from now on."] },
    );
    await ben.page.goto(agent);
    await ben.send("Write up today's meeting");
    await expect(ben.answer).toContainText("the launch");
    await ben.idle();
    await ben.send("No: minutes list action items, each with an owner and a date");
    await expect(ben.answer).toContainText("Learned: the skill minutes");
    await ben.inspect("story-1-learned");
  });

  await test.step("he proposes it, and the checks pass", async () => {
    await ben.link("the skill minutes").click();
    await ben.button("Propose").click();
    await expect(ben.section("What will be sent")).toContainText(good);
    await ben.inspectBoth("story-2-preview");
    await ben.confirm("Send to the editors");
    await expect(ben.section("Checks")).toContainText("1 of 1 passed");
    await ben.field("Add a comment").fill("It saves me ten minutes a day.");
    await ben.button("Comment").click();
    await expect(ben.rows("Comments")).toHaveCount(1);
    await expect(ben.page.getByRole("main")).not.toContainText("stand-up");
    await ben.inspect("story-3-proposed");
  });

  await test.step("Ada edits it, accepts it and publishes", async () => {
    await ada.page.goto("/notices");
    await ada.link("“minutes” has been proposed").click();
    await expect(ada.section("Checks")).toContainText("stand-up");
    await expect(ada.page.getByRole("main")).not.toContainText("Ben wants");
    await ada.choose("skills/minutes/SKILL.md", "Edit");
    const text = ada.dialog.getByRole("textbox");
    await text.fill((await text.inputValue()).replace("every line", "each line"));
    await ada.confirm("Save");
    await expect(ada.section("Changes to the draft")).toContainText("each line");
    await ada.button("Run again").click();
    await expect(ada.button("Run again")).toBeHidden();
    await expect(ada.section("Checks").getByRole("status")).toHaveText([/1 of 1 passed/]);
    await ada.inspectBoth("story-4-review");
    await ada.button("Accept into the draft").click();
    await expect(ada.bar).toContainText("Unpublished changes");
    expect(await askAfresh(cleo)).not.toContain(good);
    await ada.open("Publish");
    await ada.dialog.getByRole("button", { name: "Run checks" }).click();
    await expect(ada.dialog.getByRole("status")).toContainText("1 of 1 passed");
    await ada.confirm("Publish");
    await ada.goTo("Published versions");
    await expect(ada.rows("Published versions").first()).toContainText("With proposals by ben");
    await ada.goTo("Proposals");
    await expect(ada.rows("Proposals")).toHaveText([/minutes.*Published in version 3/]);
    await ada.inspect("story-5-published");
  });

  await test.step("Cleo's next conversation uses it, and Ben's copy has stepped aside", async () => {
    await model.script(loads("minutes"), { text: ["Ada ships on Friday."] });
    await cleo.page.goto(agent);
    await cleo.send("Write up the retro");
    await expect(cleo.answer).toContainText("Ada ships on Friday.");
    await cleo.idle();
    expect(await lastPrompt()).toContain(good);
    expect(await model.heard()).toContain("Put who and when on each line.");
    await ben.page.reload();
    await expect(ben.page.getByText("your own copy has stepped aside")).toBeVisible();
    await ben.inspect("story-6-aside");
  });

  await test.step("a second skill breaks the check, and is in no live prompt", async () => {
    await model.script(
      learns("vague", bad, badSteps, "Cleo dislikes promises."),
      { text: ["Understood."] },
      { text: ["Whenever."] },
    );
    await cleo.send("Stop giving people exact times");
    await expect(cleo.answer).toContainText("Held for your review: the skill vague");
    await cleo.link("the skill vague").click();
    await expect(cleo.row("What I learned", "Skill vague")).toContainText("fails with it");
    await expect(cleo.button("Propose")).toBeHidden();
    await cleo.inspect("story-7-held");
    for (const person of [cleo, ben, ada]) {
      await model.script(loads("vague"));
      const sent = await askAfresh(person);
      expect(sent).toContain(good);
      expect(sent).toContain("there is no usable skill named");
      for (const held of [bad, badSteps]) expect(sent).not.toContain(held);
    }
    const told = (await model.requests()).filter(({ system }) => system.includes(bad));
    expect(told.map(({ messages }) => messages.at(-1)?.text)).toEqual([expect.stringContaining(check)]);
  });
});
