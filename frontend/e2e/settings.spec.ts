import { FakeModel } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

test("an admin adds, edits, promotes and deletes a model", async ({ page, ui, admin, model, provider }) => {
  const spare = new FakeModel(provider.url);
  await admin.addModel(spare);
  await page.goto("/admin/models");
  await ui.signIn("admin");
  await ui.button("Add model").click();
  await ui.field("Model ID").fill(model.name);
  await ui.field("Base URL").fill(`${provider.url}/wrong`);
  await ui.field("API key").fill("sk-very-secret");
  await ui.button("Test connection").click();
  await expect(ui.alert).toContainText("The test failed");
  await ui.field("Base URL").fill(provider.url);
  await expect(ui.alert).toBeHidden();
  await ui.confirm("Save");

  await ui.choose(model.name, "Edit");
  await expect(ui.field("API key")).toBeEmpty();
  await ui.field("Display name").fill("Workhorse");
  await ui.field("Fallback").selectOption({ label: spare.name });
  await ui.button("Test connection").click();
  await expect(page.getByText("It works")).toBeVisible();
  expect(JSON.stringify(await model.requests())).toContain("Bearer sk-very-secret");
  await ui.inspect("edit-model");
  await ui.confirm("Save");

  await ui.choose("Workhorse", "Make default");
  const row = page.getByRole("listitem").filter({ hasText: "Workhorse" });
  await expect(row).toContainText(new RegExp(`Default.*131,072 tokens · falls back to ${spare.name}`));
  await ui.inspect("models");
  await ui.choose("Workhorse", "Delete");
  await ui.confirm("Delete");
  await expect(row).toBeHidden();
});

test("an agent's settings change, are undone, and the agent is deleted", async ({ page, ui, agent }) => {
  await page.goto(`${agent.path}/settings`);
  await ui.field("Name").fill("Archivist");
  await ui.field("Step limit").fill("7");
  await ui.inspect("settings");
  await ui.button("Save").click();
  await ui.inspectToast("saved");
  await expect(page.getByRole("navigation")).toContainText("Archivist");

  await ui.link("Workspace").click();
  await ui.tab("History").click();
  await page.getByRole("button", { name: /^Changed \.warren\/settings\.json/ }).click();
  await expect(page.getByRole("insertion").filter({ hasText: "7" })).not.toHaveCount(0);
  await ui.button("Undo").first().click();
  await expect(page.getByText("Change undone")).toBeVisible();
  await ui.goTo("Settings");
  await expect(ui.field("Step limit")).toBeEmpty();

  await ui.button("Delete agent").click();
  await ui.confirm("Delete");
  await expect(ui.heading("Make your first agent")).toBeVisible();
});
