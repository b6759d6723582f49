// What a load balancer or a failing server does to requests is played between the browser and a real Warren.
import type { Page, Route } from "@playwright/test";
import { writes } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

const unavailable = (route: Route) => route.fulfill({ status: 503, json: { code: 14 } });
const noBackend = (route: Route) => route.fulfill({ status: 404, body: "404 page not found" });
const drop = (route: Route) => route.abort();

/** Lets the next matching request take effect, and gives the browser something else for an answer. */
const loseAnswer = (page: Page, url: string, instead: (route: Route) => unknown) =>
  page.route(url, (route) => route.fetch().then(() => instead(route)), { times: 1 });

for (const [fault, instead, message] of [
  ["a dropped connection", drop, "Warren can’t be reached"],
  ["a 503", unavailable, "Warren is unavailable"],
] as const) {
  test(`a message stays in the box after ${fault}, and is sent only once`, async ({
    page,
    ui,
    model,
    agent,
  }) => {
    await model.script({ text: ["Got it."] }, { text: ["Got it again."] });
    await page.goto(agent.path);
    await loseAnswer(page, "**/messages", instead);
    await ui.composer.fill("Important");
    await ui.composer.press("Enter");
    await expect(ui.alert).toContainText(message);
    await expect(ui.composer).toHaveValue("Important");

    await ui.composer.press("!");
    await ui.composer.press("Backspace");
    await ui.composer.press("Enter");
    await expect(ui.answer).toContainText("Got it");
    await expect(ui.composer).toBeEmpty();
    await page.reload();
    await expect(ui.questions).toHaveCount(1);
    await expect(page.getByRole("list", { name: "Conversations" }).getByRole("link")).toHaveCount(1);

    await ui.send("Important");
    await expect(ui.answer).toContainText("Got it again.");
  });
}

test("a first message is sent only once when the tab is discarded while it hangs", async ({
  page,
  ui,
  model,
  agent,
}) => {
  await model.script({ text: ["Got it."] });
  await page.goto(agent.path);
  let stored = false;
  await loseAnswer(page, "**/messages", () => (stored = true));
  await ui.composer.fill("Important");
  await ui.composer.press("Enter");
  await expect.poll(() => stored).toBe(true);

  // A reload alone would fail the request first. A tab that is discarded or crashes runs no more code.
  const kept = await page.evaluate(() => sessionStorage.getItem("warren.drafts") ?? "");
  await page.addInitScript((drafts) => sessionStorage.setItem("warren.drafts", drafts), kept);
  await page.reload();
  await expect(ui.composer).toHaveValue("Important");
  await ui.composer.press("Enter");
  await expect(ui.answer).toContainText("Got it.");
  await expect(page.getByRole("list", { name: "Conversations" }).getByRole("link")).toHaveCount(1);
});

test("a 503 from renewing the token signs nobody out", async ({ page, ui, agent }) => {
  await agent.write("note.txt", "start");
  await page.goto(`${agent.path}/files?file=note.txt`);
  await ui.append("note.txt", " mine");
  await page.route("**/auth/refresh", unavailable);
  await page.clock.setSystemTime(Date.now() + 60 * 60 * 1000);
  await ui.button("Save").click();
  await expect(ui.alert.first()).toContainText("Warren is unavailable");

  await page.unroute("**/auth/refresh");
  await ui.save();
  expect(await agent.read("note.txt")).toBe("start mine");
});

test("a load balancer's 404 is not taken for a deletion", async ({ page, ui, model, agent }) => {
  await agent.write("note.txt", "start");
  await model.script({ text: ["Before, ", "after."], holdAfter: 1 });
  await page.goto(`${agent.path}/chat?file=note.txt`);
  await ui.send("Go");
  await expect(ui.answer).toContainText("Before,");
  await ui.append("note.txt", " mine");

  await ui.setHidden(true);
  await page.route("**/api/**", noBackend);
  await ui.setHidden(false);
  await expect(page.getByText("Reconnecting to Warren")).toBeVisible();
  await model.release();
  await page.unroute("**/api/**");
  await expect(ui.answer).toHaveText(`Before, after.${model.name}`);
  await expect(ui.editor("note.txt")).toHaveText("start mine");
  await expect(ui.alert).toBeHidden();
});

test("a stream that falls silent is resumed from its last event", async ({ page, ui, model, agent }) => {
  await page.clock.install();
  await model.script({ text: ["Hello."] });
  await page.goto(agent.path);
  await ui.send("Hi");
  await expect(ui.answer).toContainText(model.name);

  const resumed = page.waitForRequest("**/events");
  await page.clock.fastForward("01:00");
  expect(Number((await resumed).headers()["last-event-id"])).toBeGreaterThan(0);
});

test("a page that is ahead of a restored server starts over", async ({ page, ui, model, agent }) => {
  await model.script({ text: ["Hello."] }, { text: ["Hello again."] });
  await page.goto(agent.path);
  await ui.send("Hi");
  await expect(ui.answer).toContainText(model.name);

  await page.route(
    "**/history?*",
    async (route) => {
      const json = (await (await route.fetch()).json()) as { events: object[] };
      json.events.push({ seq: 99, runId: "lost", userMessage: { text: "Lost", attachments: [] } });
      await route.fulfill({ json });
    },
    { times: 1 },
  );
  await page.reload();
  await ui.send("Again");
  await expect(ui.answer).toContainText("Hello again.");
  await expect(ui.questions).toHaveText(["Hi", "Again"]);
});

test("a save whose answer is lost is no conflict", async ({ page, ui, agent }) => {
  await agent.write("note.txt", "start");
  await page.goto(`${agent.path}/files?file=note.txt`);
  await ui.append("note.txt", " mine");
  await loseAnswer(page, "**/files/note.txt", unavailable);
  await ui.save();
  await expect(ui.alert).toBeHidden();
  expect(await agent.read("note.txt")).toBe("start mine");
});

test("a refused save says so when the other version can't be read", async ({ page, ui, agent }) => {
  await agent.write("note.txt", "start");
  await page.goto(`${agent.path}/files?file=note.txt`);
  await ui.append("note.txt", " mine");
  await agent.write("note.txt", "theirs");
  await page.route("**/files/note.txt", (route) =>
    route.request().method() === "GET" ? unavailable(route) : route.continue(),
  );
  await ui.button("Save").click();
  await expect(ui.alert).toContainText("Warren is unavailable");
});

test("a call whose outcome is unknown does not look like a failure", async ({ page, ui, model, agent }) => {
  await model.script(writes("note.txt", "text"), { text: ["Done."] });
  await page.goto(agent.path);
  await ui.send("Write");
  await expect(ui.answer).toContainText("Done.");

  // No shipped tool acts outside the workspace, so none can end this way by itself.
  await page.route("**/history?*", async (route) => {
    const json = (await (await route.fetch()).json()) as { events: { toolResult?: object }[] };
    for (const { toolResult } of json.events)
      if (toolResult) Object.assign(toolResult, { isError: true, outcomeUnknown: true, paths: [] });
    await route.fulfill({ json });
  });
  await page.reload();
  const card = page.getByRole("group", { name: "Write file" });
  await expect(card.getByRole("img")).toHaveAccessibleName("Outcome unknown");
  await expect(card).toContainText("may or may not have had its effect");
  await ui.inspect("unknown-outcome");
});
