import { test as base, expect } from "./support/administration";
import { calls } from "./support/FakeModel";
import { loopback, startWiki } from "./support/mcpServer";
import { type Running, startNotes } from "./support/processes";
import { agentOf } from "./support/team";

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern. */
const test = base.extend<{ wiki: Awaited<ReturnType<typeof startWiki>>; notes: Running }>({
  async wiki({}, use) {
    const wiki = await startWiki("key-of-ada", "key-of-ben");
    await use(wiki);
    wiki.stop();
  },
  async notes({}, use) {
    const notes = await startNotes();
    await use(notes);
    await notes.stop();
  },
});

test.use({ flags: [loopback] });

test("an editor pastes a server and ticks its tools, and a colleague brings their own key", async ({
  ada,
  team,
  model,
  wiki,
}) => {
  const agent = await agentOf(ada);
  await ada.page.goto(`${agent}/tools`);
  await ada.button("Add an MCP server").click();
  await ada.field("Config or address").fill('{"wiki": {"url": }}');
  await ada.button("Add").click();
  await expect(ada.alert).toContainText("line 1");
  await ada.field("Config or address").fill(`{
  // From the wiki's help page
  "mcpServers": {
    "wiki": { "url": "${wiki.url}", "headers": { "Authorization": "Bearer key-of-ada" } },
    "old wiki": { "url": "${wiki.url}/old", "headers": { "Authorization": "Bearer revoked" } },
  }
}`);
  await ada.page.getByRole("checkbox", { name: /^Keep the keys for me alone/ }).check();
  await ada.inspect("mcp-add");
  await ada.confirm("Add");

  const row = ada.page.getByRole("listitem", { name: "wiki", exact: true });
  await expect(row).toContainText("Working");
  await expect(ada.row("MCP servers", "old wiki")).toContainText("it refused the key");
  await row.getByRole("checkbox", { name: "delete_page" }).uncheck();
  await expect.poll(() => ada.read(agent, "tools.json")).toContain('"search_pages"');
  expect(await ada.read(agent, "tools.json")).not.toContain("key-of-ada");
  await expect(row.locator("[aria-busy=false]")).toContainText("1 of 2 tools");
  await ada.inspectBoth("mcp-servers");
  await ada.choose("old wiki", "Remove");
  await ada.confirm("Remove");

  const toolFile = await ada.read(agent, "tools.json");
  await ada.write(agent, "tools.json", toolFile.replace("{", '{"deny": ["search_pages"],'));
  await ada.page.reload();
  await expect(row).toContainText(/0 of 2 tools.*search_pagesWithheld/);
  await expect(row.getByRole("checkbox", { name: "search_pages" })).not.toBeChecked();
  await ada.write(agent, "tools.json", toolFile);

  const ben = await team.join("ben");
  await ada.api.post(`${agent}/grants`, { userId: ben.id, level: "run" });
  await ben.page.goto(`${agent}/tools`);
  await expect(ben.section("Your connections")).toContainText("Needs a key");
  await expect(ben.section("Your connections")).not.toContainText("/mcp");
  await ben.button("Connect").click();
  await ben.field("WIKI_TOKEN").fill("key-of-ben");
  await ben.inspect("mcp-connect-key");
  await ben.confirm("Connect");

  await model.script(calls(["mcp__wiki__search_pages", { query: "holidays" }]), { text: ["25 days."] });
  await ben.newChat();
  await ben.send("How many holidays do I have?");
  await expect(ben.approval("wiki · search pages")).toContainText("needs your consent");
  await ben.inspect("mcp-approval");
  await ben.button("Allow once").click();
  await expect(ben.answer).toContainText("25 days.");
  await ben.call("wiki · search pages").getByRole("button").click();
  await expect(ben.call("wiki · search pages")).toContainText("query: holidays");
  await ben.inspect("mcp-call");
  expect(wiki.calls).toEqual([{ tool: "search_pages", arguments: { query: "holidays" }, key: "key-of-ben" }]);
});

test("an admin approves a server, and a member adds it and signs in to it", async ({
  ada,
  team,
  model,
  notes,
}) => {
  await ada.page.goto("/admin/mcp");
  await ada.button("Approve a server").click();
  await ada.field("Config or address").fill(`"notes": {"url": "${notes.url}"}`);
  await ada.field("What it is for").fill("Your own notes.");
  await ada.field("Trust its read-only hints").check();
  await ada.confirm("Save");
  await expect(ada.row("Catalogue", "notes")).toContainText("Trusted");
  await ada.page.getByRole("radio", { name: "Only the catalogue’s" }).check();
  await ada.button("Save").click();
  await expect.poll(() => team.admin.get("/mcp-catalogue")).toMatchObject({ catalogueOnly: true });
  await ada.inspect("mcp-catalogue");

  const ben = await team.join("ben");
  await ben.page.goto(`${await agentOf(ben)}/tools`);
  await ben.button("Add an MCP server").click();
  await expect(ben.dialog.getByRole("radio")).toHaveAccessibleName("notes");
  await ben.dialog.getByRole("radio").check();
  await ben.confirm("Add");
  const row = ben.row("MCP servers", "notes");
  await expect(row).toContainText("Needs your sign-in");

  await model.script(calls(["mcp__notes__connect_account", {}]), { text: ["Please connect first."] });
  await ben.newChat();
  await ben.send("What is in my notes?");
  await expect(ben.answer).toContainText("Please connect first.");
  await ben.inspect("mcp-must-connect");
  await ben.link("Connect your account, then ask again").click();
  await ben.button("Connect").click();
  await ben.button("Sign in").click();
  await ben.field("Name").fill("ben");
  await ben.button("Allow").click();
  await expect(row).toContainText("Connected");
  await expect(row.getByRole("checkbox", { name: "whoami" })).toBeChecked();

  await ben.page.goto("/account/secrets");
  await expect(ben.row("Your connections", "notes")).toBeVisible();
  await ben.inspect("mcp-my-connections");
  await ben.button("Disconnect").click();
  await ben.confirm("Disconnect");
  await expect.poll(() => ben.api.get("/mcp-connections")).toEqual({ connections: [] });
});
