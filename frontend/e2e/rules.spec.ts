import type { Locator } from "@playwright/test";
import { expect, test } from "./support/administration";
import { executes, writes } from "./support/FakeModel";
import type { Person } from "./support/Person";
import { agentOf } from "./support/team";

const tall = { viewport: { width: 1360, height: 1700 } };

async function draftRule(person: Person, within: Locator, behavior: string, tool: string, pattern: string) {
  await within.getByRole("button", { name: "Add rule" }).click();
  const dialog = person.page.getByRole("dialog", { name: "Add rule" });
  await dialog.getByLabel("What happens").selectOption(behavior);
  await dialog.getByLabel("Tool", { exact: true }).selectOption(tool);
  await dialog.getByLabel("Pattern").fill(pattern);
  return dialog;
}

async function addRule(...rule: Parameters<typeof draftRule>) {
  const dialog = await draftRule(...rule);
  await dialog.getByRole("button", { name: "Add rule" }).click();
  await expect(dialog).toBeHidden();
}

async function check(person: Person, tool: string, field: string, value: string) {
  await person.field("Tool").selectOption(tool);
  await person.field(field).fill(value);
  await person.button("Check").click();
  return person.page.getByRole("status").filter({ hasText: /would/ });
}

test("an editor sets the mode and the rules, and sees what would happen to a call", async ({ team }) => {
  const ben = await team.join("ben", tall);
  await ben.page.goto(await agentOf(ben));
  await ben.goTo("Permissions");
  await expect(ben.page.getByRole("radio")).toHaveCount(5);
  await expect(ben.page.getByRole("radio", { checked: true })).toHaveAccessibleName("Accept edits");

  const outcome = await check(ben, "write_file", "Path", "notes/a.md");
  await expect(outcome).toContainText(/It would run.*The mode allows this/);
  await ben.page.getByRole("radio", { name: "Ask first" }).check();
  await ben.button("Save").click();
  await expect(outcome).toContainText(/You would be asked.*would save:Allow/);

  const rules = ben.section("The agent’s rules");
  await draftRule(ben, rules, "allow", "execute", "echo 'open");
  await ben.dialog.getByRole("button", { name: "Add rule" }).click();
  await expect(ben.alert).toContainText("check its quotes");
  await ben.inspectBoth("rule-dialog");
  await ben.field("Pattern").fill("git status:*");
  await ben.confirm("Add rule");
  await addRule(ben, rules, "deny", "execute", "rm:*");

  await expect(await check(ben, "execute", "Command", "git status -s")).toContainText("It would run");
  await ben.field("Command").fill("git status\nrm -r notes");
  await expect(outcome).toBeHidden();
  await ben.button("Check").click();
  await expect(outcome).toContainText(
    /It would be denied.*A rule of the agent denies this.Deny execute rm:\*The part in question: rm -r notes/,
  );
  await ben.inspectBoth("permissions");

  await ben.button("Delete the rule execute rm:*").click();
  await ben.confirm("Delete");
  await expect(ben.rows("The agent’s rules")).toHaveText(["Allow execute git status:*"]);
  await expect(outcome).toContainText("You would be asked");
});

test("two editors' rules don't overwrite each other, and the settings keep them", async ({ team }) => {
  const [ben, cleo] = [await team.join("ben"), await team.join("cleo")];
  const agent = await agentOf(ben, [cleo, "edit"]);
  await ben.page.goto(`${agent}/permissions`);
  await draftRule(ben, ben.section("The agent’s rules"), "ask", "@write", "docs/**");
  const theirs = { mode: "explore", rules: [{ tool: "web_fetch", behavior: "deny" }] };
  await cleo.api.send("PATCH", agent, JSON.stringify({ permissions: theirs }));
  await ben.dialog.getByRole("button", { name: "Add rule" }).click();
  await expect(ben.alert).toContainText("Someone else has changed");
  await ben.confirm("Add rule");

  await ben.goTo("Settings");
  await ben.field("Sandbox").selectOption("conversation");
  await ben.button("Save").click();
  await expect(ben.page.getByText("Saved", { exact: true })).toBeVisible();
  await ben.page.reload();
  await ben.field("Step limit").fill("7");
  await ben.button("Save").click();
  await ben.inspect("settings-sandbox");
  await expect
    .poll(() => ben.api.get(agent))
    .toMatchObject({
      settings: { sandboxScope: "conversation", maxSteps: 7 },
      permissions: {
        mode: "explore",
        rules: [{ tool: "web_fetch" }, { tool: "@write", pattern: "docs/**" }],
      },
    });
});

test("someone who only runs an agent can check calls and be stricter, but not read its rules", async ({
  team,
}) => {
  const [ben, cleo] = [await team.join("ben"), await team.join("cleo")];
  const rules = [{ tool: "execute", pattern: "deploy*:*", behavior: "deny" }];
  const { id } = await ben.api.post("/agents", { name: "Scribe", rules });
  await ben.api.post(`/agents/${id}/grants`, { userId: cleo.id, level: "run" });
  await cleo.page.goto(`/agents/${id}/permissions`);
  await expect(await check(cleo, "execute", "Command", "deploy-all")).toContainText(
    "A rule of the agent denies this.",
  );
  await expect(cleo.page.getByRole("main")).not.toContainText("deploy*");
  await expect(cleo.button("Add rule")).toHaveCount(1);

  await addRule(cleo, cleo.section("Your rules"), "ask", "@write", "diary/**");
  await expect(await check(cleo, "write_file", "Path", "diary/may.md")).toContainText(
    "A rule of yours asks first.",
  );
  await cleo.page.goto("/account/rules");
  await addRule(cleo, cleo.page.getByRole("main"), "deny", "web_fetch", "");
  await expect(cleo.row("Your rules", "diary/**")).toContainText("Only with Scribe");
  await expect(cleo.row("Your rules", "web_fetch")).toContainText("Every call · All agents");
  await cleo.inspectBoth("my-rules");

  await ben.api.post(`/agents/${id}/grants`, { userId: cleo.id, level: "fork" });
  await cleo.page.goto(`/agents/${id}/permissions`);
  await expect(cleo.rows("The agent’s rules")).toHaveText(["Deny execute deploy*:*"]);
  await expect(cleo.page.getByRole("radio", { name: "Bypass" })).toBeDisabled();
});

test("a conversation is stricter from its first message, and has rules of its own", async ({
  team,
  model,
}) => {
  const ben = await team.join("ben");
  await ben.page.goto(await agentOf(ben));
  const open = () => ben.button("Permissions in this conversation").click();
  const setMode = async (name: string) => {
    await open();
    await ben.dialog.getByRole("radio", { name }).check();
    await ben.button("Save").click();
    await expect(ben.page.getByRole("button", { name: "Save" }).locator("svg")).toHaveCount(0);
  };
  await setMode("Explore");
  await ben.inspectBoth("conversation-mode");
  await ben.button("Close").click();
  await model.script(writes("a.md", "A"), { text: ["I may not."] }, writes("b.md", "B"));
  await ben.send("Write");
  await expect(ben.call("Write file")).toContainText("Explore mode denies");
  await ben.idle();
  await ben.inspectBoth("conversation-explore");

  await setMode("As the agent is set");
  await ben.tab("Rules").click();
  await addRule(ben, ben.dialog, "ask", "write_file", "*.md");
  await ben.tab("What would happen?").click();
  await expect(await check(ben, "write_file", "Path", "b.md")).toContainText(
    "A rule of this conversation asks first.",
  );
  await ben.inspect("conversation-check");
  await ben.button("Close").click();
  await ben.send("Again");
  await expect(ben.approval()).toContainText("A rule of this conversation asks first.");

  await model.script(writes("c.md", "C"), { text: ["Written."] });
  await ben.newChat();
  await ben.send("Elsewhere");
  await expect(ben.file("c.md")).toBeVisible();
});

test("the organisation's rule holds over an agent that bypasses, and is audited", async ({ ada, model }) => {
  await ada.page.goto("/admin/rules");
  await addRule(ada, ada.page.getByRole("main"), "deny", "execute", "git push:*");
  await ada.inspectBoth("organisation-rules");

  const { id } = await ada.api.post("/agents", { name: "Scribe", permissionMode: "bypass" });
  await model.script(executes("true && git push"), { text: ["I may not."] });
  await ada.page.goto(`/agents/${id}`);
  await ada.send("Push");
  await expect(ada.call("Run command")).toContainText(
    "A rule of the organisation denies this.Deny execute git push:*",
  );

  await ada.page.goto("/admin/audit");
  await expect(ada.page.getByRole("listitem").filter({ hasText: "Added a rule · execute" })).toContainText(
    "What happens: deny · Pattern: git push:*",
  );
  await expect(ada.page.getByRole("listitem").filter({ hasText: "Was denied a tool" })).toContainText(
    "Rule of: organisation",
  );
});
