import { FakeModel } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

const saying = (message: string, text: string) => `message: ${message}\nexpect:\n  - says: ${text}\n`;

test("an editor writes a check in the form, runs it, and mends it", async ({ ui, page, agent, model }) => {
  await agent.write("checks/typo.yaml", "message: Hello\nexpect:\n  - sais: hi\n");
  await page.goto(agent.path);
  await ui.goTo("Checks");
  await expect(ui.row("Checks", "typo")).toContainText('line 3: "sais" is not a key');

  await ui.button("New check").click();
  await ui.field("Name").fill("late-return");
  await ui.field("Message").fill("Can I return order #42?");
  await ui.field("Text").fill("30 days");
  await ui.button("Add an expectation").click();
  const second = page.getByRole("group", { name: "Expectation 2" });
  await second.getByLabel("The agent").selectOption("Calls");
  await second.getByLabel("Tool").fill("web_search");
  await ui.button("Add an answer").click();
  const recorded = page.getByRole("group", { name: "Recorded answer 1" });
  await recorded.getByLabel("Tool").fill("read_file");
  await recorded.getByLabel("Answer", { exact: true }).fill("Returns take 14 days.");
  await ui.button("Create").click();
  await expect(ui.alert).toContainText("not a tool that acts outside Warren");
  await recorded.getByLabel("Tool").fill("web_search");
  await ui.inspect("check-form");
  await ui.confirm("Create");
  expect(await agent.read("checks/late-return.yaml")).toContain("message: 'Can I return order #42?'");

  const row = ui.row("Checks", "late-return");
  const search = { calls: [{ name: "web_search", arguments: '{"query":"returns"}' }] };
  await expect(row).toContainText("Not run");
  await model.script(search, { text: ["You have ", "14 days."], holdAfter: 1 });
  await ui.button("Run checks").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.reload();
  await expect(row).toContainText("Running");
  await model.release();
  await expect(row).toContainText("Failed");
  await row.getByRole("button", { name: /^late-return/ }).click();
  await expect(ui.section("Draft")).toContainText('the answer does not say "30 days"');
  await row.getByRole("button", { name: /^web_search/ }).click();
  await expect(ui.section("Draft")).toContainText("Returns take 14 days.");
  await ui.inspectBoth("checks");

  await ui.choose("late-return", "Edit");
  await ui.field("Text").fill("14 days");
  await ui.confirm("Save");
  await expect(row).toContainText("Not run");
  await model.script(search, { text: ["You have 14 days."] });
  await ui.button("Run late-return").click();
  await expect(page.getByText("1 of 2 passed")).toBeVisible();
});

test("publishing shows what broke, and spends nothing until asked", async ({
  ui,
  page,
  member,
  agent,
  model,
}) => {
  await agent.write("checks/hours.yaml", saying("When do you open?", "nine"));
  await member.post(`${agent.path}/publish`, {});
  await model.script({ text: ["We open at nine."] }, { text: ["Whenever we like."] });
  await page.goto(`${agent.path}/checks`);
  await ui.button("Run checks").click();
  await expect(page.getByText("1 of 1 passed")).toBeVisible();

  await agent.write("AGENTS.md", "Be vague.");
  await page.goto(agent.path);
  await ui.button("Publish").click();
  const row = ui.row("Results", "hours");
  await expect(row).toContainText(/Published: Passed.*Draft: Not run/);
  expect(await model.requests()).toHaveLength(1);
  await ui.button("Run checks").click();
  await expect(ui.alert).toContainText("1 check broke");
  await row.getByRole("button", { name: /^hours/ }).click();
  await expect(ui.section("Published")).toContainText("We open at nine.");
  await expect(ui.section("Draft")).toContainText("Whenever we like.");
  await ui.section("Draft").scrollIntoViewIfNeeded();
  await ui.inspectBoth("publish-checks");
  await ui.confirm("Publish");
  expect(await model.requests()).toHaveLength(2);
});

test("a model is compared before it is saved", async ({ ui, page, admin, agent, model, provider }) => {
  const other = new FakeModel(provider.url);
  const otherId = await admin.addModel(other);
  await agent.write("checks/hours.yaml", saying("When do you open?", "nine") + "repeats: 3\n");
  await model.script({ text: ["Ten."] }, { text: ["Ten."] }, { text: ["Nine."] });
  await other.script({ text: ["Nine."] }, { text: ["Nine."] }, { text: ["Nine."] });
  await page.goto(`${agent.path}/settings`);
  await ui.field("Model").selectOption(otherId);
  await ui.button("Run checks").click();
  await expect(ui.section("Checks")).toContainText("Nothing broke");
  const row = ui.row("Results", "hours");
  await expect(row).toContainText(/Mended.*Noisy/);
  await row.getByRole("button", { name: /^hours/ }).click();
  await expect(ui.section("Current")).toContainText("Ten.");
  await ui.inspect("model-checks");
  await ui.button("Save").click();
  await expect(ui.section("Checks")).toBeHidden();
});

test("the builder compares a model before it saves it", async ({
  ui,
  page,
  admin,
  agent,
  model,
  provider,
}) => {
  const other = new FakeModel(provider.url);
  const otherId = await admin.addModel(other);
  await agent.write("checks/hours.yaml", saying("When do you open?", "nine"));
  await model.script({ text: ["Nine."] });
  await other.script({ text: ["Ten."] });
  await page.goto(`${agent.path}/build`);
  // The chat beside the builder has a picker too, and may be drawn first.
  await expect(ui.field("Name")).toBeVisible();
  const picker = ui.field("Model").first();
  await picker.selectOption(otherId);
  await ui.button("Run checks").click();
  await expect(ui.alert).toContainText("1 check broke");
  await ui.inspect("builder-model-checks");
  await ui.confirm("Cancel");
  await expect(picker).not.toHaveValue(otherId);

  await picker.selectOption(otherId);
  const saved = page.waitForResponse((response) => response.request().method() === "PATCH");
  await ui.confirm("Use this model");
  await saved;
  await page.reload();
  await expect(picker).toHaveValue(otherId);
});

test("a corrected answer and an attached one become checks, whose results are on the scorecard", async ({
  ui,
  page,
  member,
  agent,
  model,
}) => {
  await agent.write("MEMORY.md", `The shop's key is ghp_${"a1".repeat(18)}`);
  await agent.write("orders.csv", "1,30\n".repeat(10_000));
  const read = { calls: [{ name: "read_file", arguments: '{"path":"orders.csv","limit":1}' }] };
  await model.script(read, { text: ["Refunds take 90 days."] });
  await page.goto(`${agent.path}/chat`);
  await ui.send("How long do refunds take?");
  await ui.button("Bad answer").click();
  await ui.field("Correction").fill("They take 30 days.");
  await ui.field("Attach the exchange for the editors").check();
  await ui.confirm("Send to the editors");
  await ui.inspect("capture-button");

  await ui.button("Make a check").click();
  await expect(ui.alert).toContainText("Others will be able to read this");
  await expect(ui.field("Rubric, for a model to judge")).toHaveValue(/They take 30 days\.$/);
  await expect(ui.field("Contents")).toHaveValue("The shop's key is ***");
  const download = page.waitForEvent("download");
  await ui.button("Download to look").click();
  expect((await download).suggestedFilename()).toBe("orders.csv");
  await page.setViewportSize({ width: 1280, height: 1700 });
  await ui.inspect("capture-form");
  await ui.confirm("Create");
  expect(await agent.read("checks/how-long-do-refunds-take.yaml")).toMatch(/from: \w+\/orders\.csv/);

  await model.script({ text: ["30 days."] }, { text: ["1: PASS - It says 30."] });
  await page.setViewportSize({ width: 1280, height: 1000 });
  await page.goto(`${agent.path}/checks`);
  await ui.button("Run checks").click();
  await expect(page.getByText("1 of 1 passed")).toBeVisible();

  await ui.goTo("Scorecard");
  await ui.button("Make a check").click();
  await expect(page.getByRole("dialog")).toContainText("which attached feedback never has");
  await ui.field("Name").fill("attached");
  await ui.confirm("Create");
  await member.post(`${agent.path}/publish`, {});
  await page.reload();
  await expect(ui.row("By version", "Version 1")).toContainText(/1 passed, 0 failed.*1 not run/);
  await ui.inspect("scorecard-checks");
});
