import { writes } from "./support/FakeModel";
import { expect, test } from "./support/team";

const hours = "message: When do you open?\nexpect:\n  - says: nine\n";
const nine = { text: ["We open ", "at nine."] };
const skill = (name: string) =>
  writes(`skills/${name}/SKILL.md`, `---\nname: ${name}\ndescription: Be ${name}.\n---\nAlways.\n`);

test("one skill passes the checks, and another is held", async ({ page, ui, agent, model }) => {
  await agent.write("checks/hours.yaml", hours);
  await model.script(skill("kind"), { text: ["Noted."] }, nine, { ...nine, holdAfter: 1 });
  await page.goto(agent.path);
  await ui.send("Be kind");
  await expect(ui.answer).toContainText("Being tested: the skill kind");
  await expect.poll(() => model.requests()).toHaveLength(4);
  await model.release();
  await expect(ui.answer).toContainText("Learned: the skill kind");

  await model.script(skill("vague"), { text: ["Noted."] });
  await agent.write("checks/hours.yaml", "mesage: When do you open?");
  await ui.send("Be vague");
  await expect(page.getByText("Held for your review:")).toBeVisible();
  await ui.link("the skill vague").click();
  const row = ui.row("What I learned", "Skill vague");
  await expect(row).toContainText("has a mistake in it");
  await expect(ui.button("Approve anyway")).toBeVisible();

  await agent.write("checks/hours.yaml", hours);
  await model.script(nine);
  await page.goto(`${agent.path}/checks`);
  await ui.button("Run checks").click();
  await expect(page.getByText("1 of 1 passed")).toBeVisible();
  await model.script({ text: ["Whenever we like."] });
  await page.goto(`${agent.path}/lessons`);
  await ui.button("Test again").click();
  await expect(row).toContainText("fails with it");
  await row.getByRole("button", { name: /^hours/ }).click();
  await expect(ui.section("Without it")).toContainText("We open at nine.");
  await expect(ui.section("With it")).toContainText("Whenever we like.");
  await ui.inspectBoth("gate");
  await ui.button("Approve anyway").click();
  await expect(row).toContainText("In use");
});

test("a skill that is approved is tested before it is used", async ({ page, ui, agent, model }) => {
  await page.goto(`${agent.path}/settings`);
  await ui.field("Learning skills").selectOption("Review first");
  await ui.button("Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await agent.write("checks/hours.yaml", hours);
  await model.script(skill("kind"), { text: ["Noted."] }, nine, { ...nine, holdAfter: 1 });
  await page.goto(agent.path);
  await ui.send("Be kind");
  await ui.link("the skill kind").click();
  const row = ui.row("What I learned", "Skill kind");
  await expect(row).toContainText("If you approve it, it is tested");

  await ui.button("Approve").click();
  await expect(row).toContainText("Being tested");
  await expect.poll(() => model.requests()).toHaveLength(4);
  await model.release();
  await expect(row).toContainText("In use");
});
