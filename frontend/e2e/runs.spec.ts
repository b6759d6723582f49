import { FakeModel } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

test.beforeEach(({ page, agent }) => page.goto(agent.path));

test("a stopped answer keeps its text, and can be retried", async ({ ui, model }) => {
  await model.script({ text: ["Once upon ", "a time"], holdAfter: 1 }, { text: ["The end."] });
  await ui.send("Tell a story");
  await expect(ui.answer).toContainText("Once upon");
  await ui.button("Stop").click();
  await expect(ui.answer).toContainText(/Once upon.*Stopped/);

  await ui.button("Retry").click();
  await expect(ui.answer).toContainText("The end.");
  await expect(ui.questions).toHaveCount(1);
  await expect(ui.button("Retry")).toBeHidden();
});

test("a failure says what to do, and a retry takes the newly chosen model", async ({
  page,
  ui,
  model,
  admin,
  provider,
}) => {
  const other = new FakeModel(provider.url);
  await admin.addModel(other);
  await page.reload();
  await model.script({ error: { status: 401, message: "That key was revoked." } });
  await ui.send("Hello");
  await expect(ui.alert).toContainText(/Ask an admin to update it.*That key was revoked/);
  await ui.inspect("failure");

  await other.script({ text: ["Hello from the other one."] });
  await ui.field("Model").selectOption({ label: other.name });
  await ui.button("Retry").click();
  await expect(ui.answer).toContainText("Hello from the other one.");
});

test("an outage is shown while it lasts, and the answer follows by itself", async ({ ui, model }) => {
  const busy = { error: { status: 429, message: "Slow down.", header: { "Retry-After": "9" } } };
  await model.script(busy, { text: ["Worth the wait."], holdAfter: 0 });
  await ui.send("Hello");
  await expect(ui.answer).toContainText(/Waiting for a service that is busy or down.*Slow down/);
  await ui.inspect("outage");

  await model.release();
  await expect(ui.answer).toContainText("Worth the wait.", { timeout: 60_000 });
  await expect(ui.answer).not.toContainText("Waiting");
});

test("the model changes between two messages, across providers", async ({
  page,
  ui,
  model,
  admin,
  provider,
}) => {
  const other = new FakeModel(new URL(provider.url).origin);
  await admin.addModel(other, "anthropic");
  await page.reload();
  await model.script({ reasoning: ["Easy."], text: ["Paris."] });
  await other.script({ text: ["About two million."] });

  await ui.send("Capital of France?");
  await expect(ui.answer).toContainText(model.name);
  await ui.field("Model").selectOption({ label: other.name });
  await ui.send("How many live there?");
  await expect(ui.answer).toContainText(`About two million.${other.name}`);
  expect(await other.requests()).toMatchObject([
    { format: "messages", messages: [{}, { text: "Paris." }, {}] },
  ]);

  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(ui.field("Model").getByRole("option", { selected: true })).toHaveText(other.name);
});

test("a reload in the middle of an answer picks it up, with the draft", async ({ page, ui, model }) => {
  await model.script({ text: ["First half, ", "second half."], holdAfter: 1 });
  await ui.send("Go");
  await expect(ui.answer).toContainText("First half,");
  await ui.composer.fill("Half a thought");

  await page.reload();
  await expect(ui.answer).toContainText("First half,");
  await expect(ui.composer).toHaveValue("Half a thought");
  await model.release();
  await expect(ui.answer).toHaveText(`First half, second half.${model.name}`);
});

test("a background tab gives up its stream, and catches up when it is shown", async ({ page, ui, model }) => {
  await model.script({ text: ["Before, ", "after."], holdAfter: 1 });
  await ui.send("Go");
  await expect(ui.answer).toContainText("Before,");

  const closed = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/events"));
  await ui.setHidden(true);
  await closed;
  await model.release();
  await ui.setHidden(false);
  await expect(ui.answer).toHaveText(`Before, after.${model.name}`);
});

test("messages queue behind a run, and can be withdrawn", async ({ page, ui, model }) => {
  await model.script({ text: ["One."], holdAfter: 0 }, { text: ["Three."] });
  await ui.send("First");
  await ui.send("Second");
  await ui.send("Third");
  await expect(page.getByText("Queued")).toHaveCount(2);
  await ui.button("Cancel").first().click();
  await expect(page.getByText("Queued")).toHaveCount(1);

  await model.release();
  await expect(page.getByRole("article", { name: "Answer" })).toHaveText([/One\./, /Stopped/, /Three\./]);
});

test("a long conversation opens at its end, and pages back to its start", async ({
  page,
  ui,
  model,
  member,
  agent,
}) => {
  const reads = Array.from({ length: 30 }, (_, index) => ({
    name: "read_file",
    arguments: `{"path":"${index}.md"}`,
  }));
  const { id } = await member.post(`${agent.path}/conversations`, {});
  for (let turn = 1; turn <= 7; turn++) {
    await model.script({ calls: reads }, { text: [`Answer ${turn}`] });
    await member.post(`/conversations/${id}/messages`, { text: `Question ${turn}` });
  }
  await page.goto(`${agent.path}/chat/${id}`);
  await expect(ui.answer).toContainText("Answer 7");
  await ui.idle();

  await page.reload();
  await expect(page.getByText("Answer 7")).toBeInViewport();
  await ui.button("Show earlier messages").click();
  await expect(ui.questions).toHaveText([1, 2, 3, 4, 5, 6, 7].map((turn) => `Question ${turn}`));
  await expect(ui.button("Show earlier messages")).toBeHidden();
});

test("a conversation can be renamed and deleted", async ({ page, ui, model, agent }) => {
  await model.script({ text: ["Hi."] });
  await ui.send("Hello");
  await ui.choose("Hello", "Rename");
  await ui.field("Title").fill("Greetings");
  await ui.confirm("Rename");
  await expect(ui.heading("Greetings")).toBeVisible();
  await expect(ui.button("Actions for Greetings")).toBeFocused();

  await ui.choose("Greetings", "Delete");
  await ui.confirm("Delete");
  await expect(page).toHaveURL(`${agent.path}/chat`);
  await expect(ui.link("Greetings")).toBeHidden();
});
