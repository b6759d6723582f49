import { readFile } from "node:fs/promises";
import { writes } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

test.beforeEach(({ page, agent }) => page.goto(agent.path));

test("a message is edited, an answer regenerated, and the earlier versions read", async ({
  page,
  context,
  ui,
  model,
  agent,
}) => {
  await model.script(
    { text: ["Paris."] },
    writes("trip.md", "Rome"),
    { text: ["Saved."] },
    { text: ["Madrid."] },
    { text: ["It is Madrid."] },
  );
  await ui.send("Capital of France?");
  await ui.send("Plan a trip");
  await expect(ui.answer).toContainText("Saved.");
  await ui.idle();

  await ui.button("Edit this message").first().click();
  await page.keyboard.press("Escape");
  await expect(ui.button("Edit this message").first()).toBeFocused();
  await page.keyboard.press("Enter");
  await ui.field("Edited message").fill("Capital of Spain?");
  await page.reload();
  await expect(ui.field("Edited message")).toHaveValue("Capital of Spain?");
  await ui.inspectBoth("edit-message");
  await ui.field("Edited message").press("Enter");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText(["trip.md"]);
  await ui.inspectBoth("edit-effects");
  await ui.confirm("Go on");
  await expect(ui.answer).toContainText("Madrid.");
  await expect(ui.questions).toHaveText(["Capital of Spain?"]);
  expect(await model.heard()).not.toContain("France");
  expect(await agent.read("trip.md")).toBe("Rome");

  await ui.button("Regenerate").click();
  await expect(ui.answer).toContainText("It is Madrid.");
  await page.reload();
  await expect(page.getByRole("article")).toHaveText(["Capital of Spain?", /^It is Madrid/]);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await ui.answer.getByRole("button", { name: "Copy" }).click();
  await expect(ui.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("It is Madrid.");

  await ui.button("Earlier version").click();
  await expect(page.getByRole("dialog")).toContainText("Spain?Madrid.");
  await ui.button("Older").click();
  await expect(page.getByRole("dialog")).toContainText(/France.*Paris.*Plan a trip.*Saved/);
  await ui.inspectBoth("edit-earlier");
});

test("conversations are searched, pinned and exported", async ({ page, ui, model }) => {
  await model.script({ text: ["第三季度的预算已经批准。"] }, { text: ["Take the train."] });
  await ui.send("Money");
  await expect(ui.answer).toContainText("预算");
  await ui.newChat();
  await ui.send("Travel");
  await expect(ui.answer).toContainText("train");

  const listed = page.getByRole("list", { name: "Conversations", exact: true }).getByRole("link");
  await expect(listed).toHaveText(["Travel", "Money"]);
  await ui.choose("Money", "Pin");
  await expect(listed).toHaveText(["Money", "Travel"]);

  const started = page.waitForEvent("download");
  await ui.choose("Money", "Export as Markdown");
  const download = await started;
  expect(download.suggestedFilename()).toBe("Money.md");
  expect(await readFile(await download.path(), "utf8")).toContain("预算已经批准");

  await ui.button("Search conversations").click();
  await expect(ui.field("Words in a title or a message")).toBeFocused();
  await page.keyboard.type("ferry");
  await expect(page.getByText("Nothing has all of those words")).toBeVisible();
  await ui.field("Words in a title or a message").fill("预算");
  await expect(ui.row("Conversations found", "Money").locator("mark")).toHaveText("预算");
  await ui.inspectBoth("search-conversations");
  await ui.row("Conversations found", "Money").click();
  await expect(ui.heading("Money")).toBeVisible();
  await expect(ui.answer).toContainText("预算");
});

test("a hidden tab tells the system of an answer, once that is allowed, and its notification leads there", async ({
  page,
  ui,
  model,
}) => {
  // A headless browser has no prompt to answer, and no notification to press.
  const shown = await page.evaluateHandle(() => {
    const all: Fake[] = [];
    class Fake {
      static permission = "default";
      static requestPermission = () => Promise.resolve((Fake.permission = "granted"));
      onclick?: () => void;
      text: string;
      constructor(title: string, { body }: { body: string }) {
        this.text = `${title}: ${body}`;
        all.push(this);
      }
    }
    Object.assign(window, { Notification: Fake });
    return all;
  });
  const leave = async (message: string, hidden: boolean) => {
    const before = (await model.requests()).length;
    await model.script({ text: [`${message} done.`], holdAfter: 0 });
    await ui.send(message);
    await ui.newChat();
    await expect.poll(() => model.requests()).toHaveLength(before + 1);
    await ui.setHidden(hidden);
    await model.release();
    await expect(page.locator("[data-sonner-toast]").filter({ hasText: message })).toBeVisible();
  };
  await leave("Unasked", true);
  await ui.setHidden(false);
  await page
    .locator("[data-sonner-toast]")
    .getByRole("button", { name: /^Also tell me/ })
    .click();
  await leave("Visible", false);
  await leave("Hidden", true);
  await expect
    .poll(() => shown.evaluate((all) => all.map(({ text }) => text)))
    .toEqual(["An answer is ready: Hidden"]);
  await ui.setHidden(false);
  await shown.evaluate(([first]) => first?.onclick?.());
  await expect(ui.answer).toContainText("Hidden done.");
});

test("a run that needs approval or ends out of sight is announced, and one that was watched is not", async ({
  page,
  ui,
  model,
}) => {
  const toasts = page.locator("[data-sonner-toast]");
  await model.script(
    { text: ["Hi."] },
    { ...writes(".env", "A=1"), holdAfter: 0 },
    { text: ["Written."], holdAfter: 0 },
  );
  await ui.send("Watched");
  await expect(ui.answer).toContainText("Hi.");
  await ui.idle();
  await ui.newChat();
  await ui.send("Set it up");
  await ui.newChat();
  await expect.poll(() => model.requests()).toHaveLength(2);
  await model.release();
  await expect(toasts).toHaveText([/needs your approval.*Set it up/]);
  await ui.inspectToast("announcement");

  await ui.button("Open").click();
  await ui.button("Allow once").click();
  await expect.poll(() => model.requests()).toHaveLength(3);
  await ui.newChat();
  await model.release();
  await expect(toasts).toHaveText([/An answer is ready.*Set it up/]);

  // Toasts stop counting down while the page is hidden, so only signing out can remove this one.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await ui.signOut();
  await expect(toasts).toHaveCount(0);
});

test("a history that came from an OpenAI client can't be edited or rated, but its last message can", async ({
  page,
  ui,
  model,
  agent,
  member,
}) => {
  await model.script({ text: ["Rome."] });
  const response = await fetch(`${member.origin}/v1/chat/completions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${member.token}` },
    body: JSON.stringify({
      model: "Scribe",
      messages: [
        { role: "user", content: "Capital of France?" },
        { role: "assistant", content: "Paris." },
        { role: "user", content: "And of Italy?" },
      ],
    }),
  });
  expect(await response.text()).toContain("Rome.");
  await page.goto(agent.path);
  await page.getByRole("link", { name: /Capital of France|And of Italy/ }).click();
  await expect(ui.questions).toHaveText(["Capital of France?", "And of Italy?"]);
  await expect(ui.answer.getByRole("button", { name: "Good answer" })).toBeVisible();
  await expect(ui.button("Good answer")).toHaveCount(1);
  await expect(ui.button("Edit this message")).toHaveCount(1);
});
