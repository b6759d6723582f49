import { FakeModel, writes } from "./support/FakeModel";
import { agentOf, expect, test } from "./support/team";

test("what the agent changes in its definition shows as unpublished", async ({ team, model }) => {
  const ada = await team.join("ada");
  const agent = await agentOf(ada, [await team.join("ben"), "run"]);
  await ada.page.goto(agent);
  await ada.open("Publish");
  await expect(ada.dialog).toContainText("The draft is the same as the published version.");
  await expect(ada.dialog.getByRole("button", { name: "Publish" })).toBeDisabled();
  await ada.confirm("Cancel");

  await model.script(writes("knowledge/prices.md", "Tea is 3."), { text: ["Noted."] });
  await ada.send("Learn our prices");
  await expect(ada.bar).toContainText("Unpublished changes");
  await ada.tab("History").click();
  await ada.button("Undo").first().click();
  await expect(ada.bar).not.toContainText("Unpublished changes");
});

test("a draft that changes under the publish dialog is shown again first", async ({ team }) => {
  const ada = await team.join("ada");
  const cleo = await team.join("cleo");
  const agent = await agentOf(ada, [cleo, "edit"]);
  await ada.write(agent, "knowledge/hours.md", "Open at nine.\n");
  await ada.page.goto(agent);
  await ada.open("Publish");
  await ada.field("Note").fill("Opening hours");
  await expect(ada.dialog.getByRole("insertion")).toHaveText([/Open at nine/]);

  await cleo.write(agent, "knowledge/prices.md", "Everything is free.\n");
  await ada.lookAgain();
  await ada.dialog.getByRole("button", { name: "Publish" }).click();
  await expect(ada.alert).toContainText("Something changed while you were reading, so nothing was published");
  await expect(ada.dialog.getByRole("insertion")).toHaveText([/Open at nine/, /Everything is free/]);
  await ada.inspect("publish-changed");

  await ada.confirm("Publish");
  await ada.goTo("Published versions");
  await expect(ada.rows("Published versions")).toHaveText([/Version 2.*Opening hours/, /Version 1/]);
});

test("a roll back under the publish dialog is not undone unseen", async ({ team }) => {
  const ada = await team.join("ada");
  const cleo = await team.join("cleo");
  const agent = await agentOf(ada, [cleo, "edit"]);
  await ada.write(agent, "knowledge/prices.md", "Everything is free.\n");
  await ada.api.post(`${agent}/publish`, {});
  await ada.write(agent, "knowledge/hours.md", "Open at nine.\n");
  await ada.page.goto(agent);
  await ada.open("Publish");
  await expect(ada.dialog.getByRole("insertion")).toHaveText([/Open at nine/]);

  await cleo.api.send("POST", `${agent}/versions/1/rollback`);
  await ada.dialog.getByRole("button", { name: "Publish" }).click();
  await expect(ada.alert).toContainText("nothing was published");
  await expect(ada.dialog.getByRole("insertion")).toHaveText([/Open at nine/, /Everything is free/]);
});

test("personal files are published only when they are ticked", async ({ team }) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const agent = await agentOf(ada, [ben, "fork"]);
  await ben.write(agent, "knowledge/diary.md", "Private thoughts.");
  await ben.write(agent, "knowledge/tips.md", "Reboot first.");
  await ben.write(agent, "MEMORY.md", "Ben likes tea.");
  await ada.api.post(`${agent}/grants`, { userId: ben.id, level: "edit" });

  await ben.page.goto(`${agent}/files`);
  await ben.open("Publish");
  await expect(ben.dialog.getByRole("listitem")).toHaveText(["knowledge/diary.md", "knowledge/tips.md"]);
  await expect(ben.dialog.getByRole("checkbox", { checked: true })).toHaveCount(0);
  await ben.button("Read knowledge/tips.md").click();
  await expect(ben.dialog).toContainText("Reboot first.");
  await ben.field("knowledge/tips.md").check();
  await ben.inspect("publish-personal");
  await ben.confirm("Publish");
  await ben.button("knowledge").click();
  await expect(ben.rows("knowledge")).toHaveText(["diary.mdOnly you", "tips.md"]);

  await ada.page.goto(`${agent}/files`);
  await ada.button("knowledge").click();
  await expect(ada.rows("knowledge")).toHaveText(["tips.md"]);
});

test("settings that another editor saved first are shown, and nothing typed is lost", async ({ team }) => {
  const ada = await team.join("ada");
  const cleo = await team.join("cleo");
  const agent = await agentOf(ada, [cleo, "edit"]);
  for (const editor of [ada, cleo]) await editor.page.goto(`${agent}/settings`);
  await ada.field("Description").fill("Ada’s words");
  await ada.field("Step limit").fill("7");
  await cleo.field("Step limit").fill("9");
  await cleo.field("Time limit").fill("5");
  await cleo.button("Save").click();
  await expect(cleo.bar).toContainText("Unpublished changes");

  await ada.button("Save").click();
  await expect(ada.alert).toContainText(
    /Someone else changed.*Step limit is now “9”.\sTime limit is now “5”/,
  );
  await expect(ada.field("Step limit")).toHaveValue("7");
  await ada.inspect("settings-conflict");
  await ada.button("Save mine").click();
  await expect(ada.page.getByText("Saved", { exact: true })).toBeVisible();

  await cleo.lookAgain();
  await expect(cleo.field("Description")).toHaveValue("Ada’s words");
  await expect(cleo.field("Step limit")).toHaveValue("7");
  await expect(cleo.field("Time limit")).toHaveValue("5");
});

test("an editor's save keeps a model that they may not use", async ({ team, provider }) => {
  const ada = await team.join("ada");
  const cleo = await team.join("cleo");
  const agent = await agentOf(ada, [cleo, "edit"]);
  const modelId = await team.admin.addModel(new FakeModel(provider.url));
  await ada.api.send("PATCH", agent, JSON.stringify({ settings: { modelId } }));
  await team.admin.send("PUT", `/models/${modelId}/terms`, JSON.stringify({ restricted: true }));

  await cleo.page.goto(`${agent}/settings`);
  await expect(cleo.field("Model").getByRole("option", { selected: true })).toHaveText(
    /not available to you/,
  );
  await cleo.field("Step limit").fill("9");
  await cleo.button("Save").click();
  await expect(cleo.page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await (await ada.api.send("GET", agent)).json()).toMatchObject({
    settings: { modelId, maxSteps: 9 },
  });
});

test("no save, upload, rename or delete overwrites another editor silently", async ({ team }) => {
  const ada = await team.join("ada");
  const cleo = await team.join("cleo");
  const agent = await agentOf(ada, [cleo, "edit"]);
  await ada.write(agent, "knowledge/old.md", "Old.");
  await ada.page.goto(`${agent}/files?file=AGENTS.md`);
  await ada.button("knowledge").click();

  await ada.append("AGENTS.md", "Ada’s rule.");
  await cleo.write(agent, "AGENTS.md", "Cleo’s rule.");
  await ada.button("Save").click();
  await expect(ada.alert).toContainText("This file changed while you were editing it");
  await ada.button("Discard mine").click();
  await ada.confirm("Discard");

  await ada.pick("Upload files", {
    name: "AGENTS.md",
    mimeType: "text/markdown",
    buffer: Buffer.from("Uploaded."),
  });
  await expect(ada.page.getByText("Uploaded AGENTS-2.md")).toBeVisible();
  expect(await cleo.read(agent, "AGENTS.md")).toBe("Cleo’s rule.");

  await ada.choose("old.md", "Rename");
  await cleo.write(agent, "knowledge/new.md", "Cleo’s news.");
  await ada.field("Path").fill("knowledge/new.md");
  await ada.button("Rename").click();
  await expect(ada.alert).toContainText("That name is taken");
  await ada.confirm("Cancel");

  await ada.choose("old.md", "Delete");
  await cleo.write(agent, "knowledge/old.md", "Old, but needed.");
  await ada.button("Delete").click();
  await expect(ada.alert).toContainText("The file has changed");
  expect(await cleo.read(agent, "knowledge/old.md")).toBe("Old, but needed.");
});
