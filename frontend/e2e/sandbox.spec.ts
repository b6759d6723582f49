import { calls, executes } from "./support/FakeModel";
import { expect, test } from "./support/localSite";
import { agentOf } from "./support/team";

test("an admin sees that commands can run, and a sandbox that people share needs consent", async ({
  ada,
  team,
  model,
}) => {
  await ada.page.goto("/admin/sandbox");
  await expect(ada.section("Status")).toContainText("They run in bubblewrap.");
  await expect(ada.section("Images")).toContainText("Images don’t apply here");
  await expect(ada.page.getByRole("radio", { checked: true })).toHaveAccessibleName(
    "Each user with each agent",
  );
  const everyone = ada.page.getByRole("radio", { name: "Everyone" });
  await expect(everyone).toHaveAccessibleDescription(/no personal files/);
  await everyone.check();
  await ada.button("Save").click();
  await expect.poll(() => team.admin.get("/settings")).toMatchObject({ sandboxScope: "global" });

  const ben = await team.join("ben");
  const { id } = await ada.api.post("/agents", { name: "Scribe", permissionMode: "bypass" });
  await ada.api.post(`/agents/${id}/grants`, { userId: ben.id, level: "run" });
  await model.script(executes("uname -s"));
  await ben.page.goto(`/agents/${id}`);
  await ben.send("Go");
  await expect(ben.approval()).toContainText("a sandbox that people share, so it needs your consent");
});

test("a private page is fetched only once an admin lists its host and the user consents", async ({
  ada,
  model,
  site,
}) => {
  const agent = await agentOf(ada);
  async function fetchPrices() {
    await model.script(calls(["web_fetch", { url: `${site.origin}/prices` }]), { text: ["Done."] });
    await ada.page.goto(agent);
    await ada.send("Look up the prices");
    await expect(ada.approval()).toContainText(`Sends data to ${site.origin}`);
    await expect(ada.approval()).toContainText("needs your consent");
    await expect(ada.approval()).not.toContainText("credentials");
    await ada.inspect("approval-fetch");
    await ada.button("Allow once").click();
    await expect(ada.answer).toContainText("Done.");
    await ada.call("Fetch web page").getByRole("button").click();
  }
  await fetchPrices();
  await expect(ada.call("Fetch web page")).toContainText("private");
  expect(site.requests).toEqual([]);

  await ada.page.goto("/admin/sandbox");
  await ada.button("Add host").click();
  await ada.field("Host").fill(site.origin);
  await ada.field("Commands may reach it").uncheck();
  await ada.field("Its address may be private").check();
  await ada.confirm("Save");
  await fetchPrices();
  await expect(ada.call("Fetch web page")).toContainText("# Tea is 3");
});

test("a command reaches a listed host with a secret that it is not given", async ({
  ada,
  team,
  model,
  site,
}) => {
  await ada.page.setViewportSize({ width: 1360, height: 1100 });
  await ada.page.goto("/admin/sandbox");
  await ada.button("Add host").click();
  await ada.field("Host").fill(site.origin);
  await ada.field("Its address may be private").check();
  await expect(ada.field("Don’t ask users for consent")).toHaveAccessibleDescription(/send its user’s files/);
  await ada.field("Don’t ask users for consent").check();
  await ada.inspectBoth("host-dialog");
  await ada.confirm("Save");
  await expect(ada.rows("Hosts")).toContainText("Open to commands · May be private · Nobody is asked");
  await ada.inspectBoth("sandbox");

  const ben = await team.join("ben");
  await ben.page.goto("/account/secrets");
  await ben.button("Add secret").click();
  await ben.field("Name").fill("SHOP_KEY");
  await ben.field("Host").fill(site.origin);
  await ben.field("Value").fill("first-made-up-key");
  await ben.field("Use by commands").selectOption("header");
  await ben.field("Header").fill("X-Api-Key");
  await ben.inspectBoth("secret-send-as");
  await ben.confirm("Save");
  await ben.choose("SHOP_KEY", "Replace value");
  await ben.field("Value").fill("second-made-up-key");
  await ben.confirm("Save");
  await expect(ben.rows("Secrets")).toContainText("used by commands (x-api-key)");

  const { id } = await ada.api.post("/agents", { name: "Shopper", permissionMode: "bypass" });
  await ada.api.post(`/agents/${id}/grants`, { userId: ben.id, level: "run" });
  const command = `env; python3 -c 'import urllib.request as u; print(u.urlopen("${site.origin}").read())'`;
  const shop = calls(["execute", { command, hosts: [site.origin] }]);
  await model.script(shop, { text: ["Tea is cheap."] }, shop);
  await ben.page.goto(`/agents/${id}`);
  await ben.send("Look up the prices");
  await expect(ben.answer).toContainText("Tea is cheap.");
  expect(await model.heard()).toContain("<h1>Tea is 3</h1>");
  expect(await model.heard()).not.toContain("made-up-key");
  expect(site.requests).toMatchObject([{ "x-api-key": "second-made-up-key" }]);

  await test.step("without the organisation's rule, Ben is asked", async () => {
    await ada.choose(site.origin, "Edit");
    await ada.field("Don’t ask users for consent").uncheck();
    await ada.confirm("Save");
    await ben.send("Again");
    await expect(ben.approval()).toContainText("needs your consent");
    await expect(ben.approval()).toContainText(`Sends data to ${site.origin}Any credentials granted`);
    await expect(ben.approval()).toContainText(`Allow @network ${site.origin}An @network rule consents`);
    await ben.inspectBoth("approval-hosts");
    expect(site.requests).toHaveLength(1);
  });

  await test.step("deleting the host takes its rule along", async () => {
    await ada.choose(site.origin, "Edit");
    await ada.field("Don’t ask users for consent").check();
    await ada.confirm("Save");
    await ada.choose(site.origin, "Delete");
    await ada.confirm("Delete");
    await expect(ada.section("Hosts")).toContainText("No hosts yet");
    await ada.link("Rules").click();
    await expect(ada.rows("The organisation’s rules")).toHaveText([/@read/]);
    await ada.link("Audit log").click();
    await expect(ada.page.getByRole("main")).toContainText(`Removed a host · ${site.origin}`);
    await expect(ada.page.getByRole("main")).toContainText("Was asked for approval");
    await ada.inspect("audit-permissions");
  });
});

test("a command that loses its host is shown as stopped", async ({ ada, model, site }) => {
  const host = await ada.api.post("/egress-hosts", { host: site.origin, sandbox: true, private: true });
  const command = "echo $((6 * 7)); tail -f /dev/null";
  await model.script(calls(["execute", { command, hosts: [site.origin] }]), { text: ["Cut off."] });
  await ada.page.goto(await agentOf(ada));
  await ada.send("Go");
  await ada.button("Allow once").click();
  await expect(ada.call("Run command").getByText("42", { exact: true })).toBeVisible();
  await ada.api.send("DELETE", `/egress-hosts/${host.id}`);
  // Running commands are reviewed now and then, within the half minute that the docs promise.
  await expect(ada.answer).toContainText("Cut off.", { timeout: 30_000 });
  await expect(ada.call("Run command").getByRole("img")).toHaveAccessibleName("Stopped");
});

test.describe("without a sandbox", () => {
  test.use({ flags: ["--sandbox=none"] });

  test("a member gets a quiet note, and an admin the reason and the fix", async ({ ada, team }) => {
    const ben = await team.join("ben");
    const agent = await agentOf(ada, [ben, "run"]);
    await ben.page.goto(agent);
    await expect(ben.page.getByText("Agents can’t run commands here")).toBeVisible();
    await expect(ben.link("See why")).toHaveCount(0);
    await ben.inspect("no-sandbox-member");

    await ada.page.goto(agent);
    await ada.link("See why").click();
    await expect(ada.alert).toContainText("--sandbox none");
    await expect(ada.page.getByRole("figure")).toContainText("warren serve --sandbox bubblewrap");
    await ada.inspectBoth("no-sandbox");
  });
});
