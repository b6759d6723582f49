import { readFile } from "node:fs/promises";
import { writes } from "./support/FakeModel";
import type { Person } from "./support/Person";
import { agentOf, expect, instructions, test } from "./support/team";

/** A zip stores its files' names uncompressed. */
async function exported(person: Person, button: string) {
  const download = person.page.waitForEvent("download");
  await person.button(button).click();
  const zip = await readFile(await (await download).path(), "latin1");
  expect(zip).toMatch(/^PK/);
  return zip;
}

test("a person reads, exports and erases what they keep of a lost agent", async ({ team, model }) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const agent = await agentOf(ada);
  const grant = await ada.api.post(`${agent}/grants`, { userId: ben.id, level: "run" });
  const cook = await ben.api.post("/agents", { name: "Cook" });
  await ben.write(`/agents/${cook.id}`, "recipes.md", "x".repeat(2048));
  await model.script(writes("plans.md", "Sail away."), { text: ["Written down."] });
  await ben.page.goto(agent);
  await ben.send("Note my plans");
  await expect(ben.answer).toContainText(model.name);
  await ada.api.send("DELETE", `${agent}/grants/${grant.id}`);

  await ben.link("Export or erase them in My data").click();
  const workspaces = ben.rows("Your workspaces");
  await expect(workspaces.filter({ hasText: "Scribe" })).toContainText(
    /No longer available.*1 conversation · 10 B of files/,
  );
  await expect(workspaces.filter({ hasText: "Cook" })).toHaveText(/Cook0 conversations · 2.0 KiB of files/);
  await ben.inspect("my-data");
  const one = await exported(ben, "Export your data with Scribe");
  expect(one).toContain("plans.md");
  expect(one).not.toMatch(/recipes\.md|AGENTS\.md/);
  const all = await exported(ben, "Export everything");
  for (const name of ["plans.md", "recipes.md"]) expect(all).toContain(name);

  await ben.page.reload();
  await ben.link("Scribe").click();
  await expect(ben.file("plans.md")).toBeVisible();
  await ben.inspect("kept");
  await ben.page.getByRole("main").getByRole("link", { name: "Note my plans" }).click();
  await expect(ben.answer).toContainText("Written down.");
  await expect(ben.composer).toBeHidden();
  await ben.button("Actions for Note my plans").click();
  await expect(ben.page.getByRole("menuitem")).toHaveText([
    "Export as Markdown",
    "Export as JSON Lines",
    "Delete",
  ]);
  const download = ben.page.waitForEvent("download");
  await ben.page.getByRole("menuitem", { name: "Export as Markdown" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("Written down.");

  await ben.link("Export or erase them in My data").click();
  await ben.button("Erase your data with Scribe").click();
  await ben.field("Type your username, ben, to confirm").fill("ben");
  await ben.confirm("Erase");
  await expect(workspaces).toHaveText([/Cook/]);
  await ben.page.goBack();
  await expect(ben.alert).toContainText("This doesn’t exist");
});

test("erasing everything needs the username, and spares one's agents", async ({ team }) => {
  const ada = await team.join("ada");
  const agent = await agentOf(ada);
  await ada.write(agent, "MEMORY.md", "Ada likes tea.");
  await ada.page.goto("/account/data");
  await ada.button("Erase everything").click();
  const confirmation = ada.field("Type your username, ada, to confirm");
  await confirmation.fill("yes");
  await ada.button("Erase").click();
  await expect(confirmation).toBeFocused();
  await ada.inspect("erase");
  expect(await ada.read(agent, "MEMORY.md")).toBe("Ada likes tea.");

  await confirmation.fill("ada");
  await ada.confirm("Erase");
  await expect(ada.page.getByText("Nothing yet.")).toBeVisible();
  await expect(ada.read(agent, "MEMORY.md")).rejects.toThrow("404");
  expect(await ada.read(agent, "AGENTS.md")).toBe(instructions);
});
