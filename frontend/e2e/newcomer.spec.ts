import { password } from "./support/Account";
import { FakeModel } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

const summary = `I wrote the plan to [notes/plan.md](notes/plan.md). Here is the week at a glance:

| Day | Focus | Done when |
|---|---|---|
| Monday | Draft the announcement | Two people have read it |
| Wednesday | Fix what the beta found | No open blockers |
| Friday | **Release** | The tag is pushed |

Tell me what changes, and I will keep the file up to date.`;

test("a newcomer goes from the setup link to undoing an edit", async ({
  page,
  ui,
  freshWarren,
  provider,
}) => {
  const model = new FakeModel(provider.url, "local-model");
  const path = "notes/plan.md";

  await test.step("create the first account", async () => {
    await page.goto(freshWarren.url);
    await ui.field("Username").fill("ada");
    await ui.field("Password").fill(password);
    await ui.field("Repeat the password").fill(password);
    await ui.inspect("setup");
    await ui.button("Create account").click();
    await expect(ui.heading("Connect a model")).toBeVisible();
    expect(page.url()).not.toContain("token");
  });

  await test.step("connect a model and test it", async () => {
    await ui.field("Provider").selectOption({ label: "vLLM" });
    await ui.field("Model ID").fill(model.name);
    await ui.field("Base URL").fill(model.baseUrl);
    await ui.button("Test connection").click();
    await expect(page.getByText("It works")).toBeVisible();
    await expect(ui.field("Context window")).toHaveValue("131072");
    await ui.inspect("connect");
    await ui.button("Save").click();
  });

  await test.step("create an agent", async () => {
    await expect(ui.heading("Make your first agent")).toBeVisible();
    await ui.inspect("no-agents");
    await ui.createBlank("Planner");
    await ui.field("Instructions").fill("Keep plans short.");
    await ui.newChat();
    await expect(ui.file("AGENTS.md")).toBeVisible();
    await ui.inspect("new-chat");
  });

  await test.step("watch it think and write a file", async () => {
    const pieces = [
      `{"path":"${path}","content":"# Launch week\\n\\n- Monday: draft`,
      `\\n- Wednesday: fix\\n- Friday: release\\n"}`,
    ];
    await model.script(
      { reasoning: ["A plan belongs in a file."], calls: [{ name: "write_file", pieces }], holdAfter: 2 },
      { text: [summary] },
    );
    await ui.send("Plan our launch week and save it");

    const card = page.getByRole("group", { name: "Write file" });
    await expect(card).toContainText("- Monday: draft");
    await expect(card.getByRole("img", { name: "In progress" })).toBeVisible();
    await ui.button("Reasoning").click();
    await expect(ui.answer).toContainText("A plan belongs in a file.");
    await expect(ui.file("plan.md")).toBeHidden();
    await ui.inspect("live-tool");

    await model.release();
    await expect(ui.file("plan.md")).toBeVisible();
    await expect(ui.answer.getByRole("cell", { name: "Release" })).toBeVisible();
    await ui.idle();
    await expect(ui.link("Plan our launch week and save it")).toBeVisible();
    expect((await model.requests()).at(-1)?.system).toContain("Keep plans short.");
    await ui.inspect("chat");
    await card.getByRole("link", { name: path }).click();
  });

  await test.step("edit the file, read the diff and undo it", async () => {
    await expect(ui.editor(path)).toContainText("Friday: release");
    await ui.append(path, "Saturday: rest");
    await ui.save();
    await ui.inspect("editor");

    await ui.tab("Versions").click();
    const changes = page.getByRole("list", { name: "Changes" }).getByRole("listitem");
    await expect(changes).toHaveText([/Saved notes\/plan.md.*ada/, /Wrote notes\/plan.md.*Planner, for ada/]);
    await changes.getByRole("button", { name: /^Saved/ }).click();
    await expect(page.getByRole("insertion")).toHaveText(/Saturday: rest/);
    await ui.inspect("diff");

    await changes.first().getByRole("button", { name: "Undo" }).click();
    await expect(changes).toHaveCount(3);
    await ui.tab("Content").click();
    await expect(ui.editor(path)).not.toContainText("Saturday");
    await expect(ui.editor(path)).toContainText("Friday: release");
  });

  await test.step("carry on after the server restarts", async () => {
    await freshWarren.restart();
    await model.script({ text: ["Still here."] });
    await ui.send("Are you there?");
    await expect(ui.answer).toContainText("Still here.");
  });
});
