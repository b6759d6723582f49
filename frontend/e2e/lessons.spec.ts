import { calls } from "./support/FakeModel";
import { expect, test } from "./support/team";

test("a held skill is reviewed, and a fact is undone", async ({ page, ui, agent, model }) => {
  const content = "---\nname: report\ndescription: Writes the report.\n---\nAdd up the totals.\n";
  await model.script(
    calls(["memory_save", { content: "Prefers short reports.", reason: "You asked for less detail." }]),
    calls(["skill_manage", { action: "create", name: "report", content }]),
    { text: ["Noted."] },
  );
  await page.goto(`${agent.path}/settings`);
  await ui.field("Learning skills").selectOption("Review first");
  await ui.button("Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await ui.newChat();
  await ui.send("Keep it short");
  await expect(ui.answer).toContainText(/Learned:.*Held for your review:.*Noted/);
  await ui.idle();

  await ui.link("the skill report").click();
  await expect(ui.row("What I learned", "Waiting for you")).toContainText("Add up the totals.");
  await ui.inspectBoth("lessons");
  await ui.row("What I learned", "less detail").getByRole("button", { name: "Undo" }).click();
  await expect(ui.row("What I learned", "less detail")).toContainText("Undone");
  await ui.button("Approve").click();
  await expect(ui.row("What I learned", "Skill report")).toContainText("In use");
  expect(await agent.read("skills/report/SKILL.md")).toBe(content);
});
