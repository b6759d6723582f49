import { writes } from "./support/FakeModel";
import { agentOf, expect, instructions, test } from "./support/team";

test("at fork, the definition is read-only beside the person's own files", async ({ team }) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const agent = await agentOf(ada);
  await ada.write(agent, "knowledge/faq.md", "Published answers.");
  await ada.api.post(`${agent}/grants`, { userId: ben.id, level: "fork" });
  await ada.write(agent, "knowledge/faq.md", "Draft answers.");

  await ben.page.goto(`${agent}/files?file=knowledge/faq.md`);
  await expect(ben.editor("knowledge/faq.md")).toHaveText("Published answers.");
  await expect(ben.editor("knowledge/faq.md")).toHaveAttribute("aria-readonly", "true");
  await expect(ben.button("Save")).toBeHidden();
  await ben.button("Actions for faq.md").click();
  await expect(ben.page.getByRole("menuitem")).toHaveText(["Download"]);
  await ben.page.keyboard.press("Escape");

  await ben.button("Actions for knowledge").click();
  await expect(ben.page.getByRole("menuitem")).toHaveText(["New file"]);
  await ben.page.getByRole("menuitem").click();
  await ben.field("Name").fill("faq.md");
  await ben.button("Create").click();
  await expect(ben.alert).toContainText("That name is taken");
  await ben.field("Name").fill("mine.md");
  await ben.confirm("Create");
  await ben.append("knowledge/mine.md", "My own answers.");
  await ben.save();
  await expect(ben.rows("knowledge")).toHaveText(["faq.md", "mine.mdOnly you"]);
  await ben.inspect("fork-level");

  await ben.goTo("Settings");
  await expect(ben.field("Step limit")).toBeDisabled();
  await expect(ben.page.getByRole("main").getByRole("button")).toHaveText(["Fork", "Export"]);
  await ben.inspect("fork-settings");
});

test("at run, an editor's page leads back to the chat, and a failure asks nothing of an editor", async ({
  team,
  model,
}) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const agent = await agentOf(ada);
  await ada.api.send("PATCH", agent, JSON.stringify({ settings: { maxSteps: 1 } }));
  await ada.api.post(`${agent}/grants`, { userId: ben.id, level: "run" });
  for (const name of ["settings", "versions", "usage"]) {
    await ben.page.goto(`${agent}/${name}`);
    await expect(ben.heading("This page is for the agent’s editors")).toBeVisible();
  }
  await ben.link("Go to the chat").click();
  await expect(ben.field("Model").getByRole("option", { selected: true })).toHaveText("The agent’s model");

  await model.script(writes("note.md", "Begun."));
  await ben.send("Work");
  await expect(ben.alert).toContainText("The agent reached its step limit. Retry to let it go on.");
});

test("an editor has the agent's secrets and everyone's usage", async ({ team, model }) => {
  const ada = await team.join("ada");
  const cleo = await team.join("cleo");
  const agent = await agentOf(ada, [cleo, "edit"]);
  await model.script({ text: ["Hello."] });
  await ada.page.goto(agent);
  await ada.send("Hi");
  await expect(ada.answer).toContainText(model.name);

  await cleo.page.goto(`${agent}/settings`);
  await cleo.button("Add secret").click();
  await cleo.dialog.getByLabel("Name").fill("TRACKER_TOKEN");
  await cleo.field("Host").fill("tracker.example.com");
  await cleo.field("Value").fill("hush");
  await cleo.confirm("Save");
  await ada.goTo("Settings");
  await expect(ada.rows("Secrets")).toHaveText([/TRACKER_TOKEN/]);
  await ada.button("Delete agent").scrollIntoViewIfNeeded();
  await ada.inspect("agent-secrets");

  await cleo.goTo("Usage");
  await expect(cleo.page.getByRole("main")).toContainText(model.name);
  await cleo.inspect("agent-usage");
});

test("a used-up budget and a withdrawn model say what to do", async ({ team, model }) => {
  const ada = await team.join("ada");
  await ada.page.goto(await agentOf(ada));
  await model.script({ text: ["Hello."] });
  await ada.send("Hi");
  await expect(ada.answer).toContainText(model.name);

  const restrict = (restricted: boolean) =>
    team.admin.send("PUT", `/models/${team.modelId}/terms`, JSON.stringify({ restricted }));
  await restrict(true);
  await ada.send("Again");
  await expect(ada.alert).toContainText("You may not use this model.");

  await restrict(false);
  await team.admin.send("PUT", "/limits", JSON.stringify({ userId: ada.id, most: { tokens: "1" } }));
  await ada.button("Retry").click();
  await expect(ada.alert).toContainText(/A budget is used up.*token/);
  await ada.inspect("budget");
});

for (const [change, notice] of [
  ["lowered to fork", "Shared by ada."],
  ["revoked", "You no longer have “Scribe”"],
] as const) {
  test(`an editor who is ${change} can still copy their unsaved edits`, async ({ team }) => {
    const ada = await team.join("ada");
    const cleo = await team.join("cleo");
    const agent = await agentOf(ada);
    const grant = await ada.api.post(`${agent}/grants`, { userId: cleo.id, level: "edit" });
    await cleo.page.goto(`${agent}/files?file=AGENTS.md`);
    await cleo.append("AGENTS.md", "An hour of work.");

    if (change === "revoked") await ada.api.send("DELETE", `${agent}/grants/${grant.id}`);
    else await ada.api.post(`${agent}/grants`, { userId: cleo.id, level: "fork" });
    await cleo.button("Save").click();
    await expect(cleo.page.getByText(notice)).toBeVisible();
    await expect(cleo.page.getByText("You can no longer change this file.")).toBeVisible();
    await expect(cleo.editor("AGENTS.md")).toContainText("An hour of work.");
    await expect(cleo.button("Save")).toBeHidden();
    await expect(cleo.alert).toHaveCount(0);
    await cleo.inspect(`editor-${change.replaceAll(" ", "-")}`);
    expect(await ada.read(agent, "AGENTS.md")).toBe(instructions);
    // The page could not know of the change before the save.
    expect(cleo.forbidden.splice(0)).toHaveLength(change === "revoked" ? 0 : 1);
  });
}
