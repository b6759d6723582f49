import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures";

test.beforeEach(({ page, agent }) => page.goto(agent.path));

test("files are attached by button, paste and drop", async ({ page, ui, model, agent }) => {
  await agent.write("uploads/photo.png", "already here");
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 200, height: 100 } });
  await ui.pick("Attach files", { name: "photo.png", mimeType: "image/png", buffer: picture });
  await ui.composer.evaluate((field) => {
    const holding = (name: string) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([`text of ${name}`], name));
      return transfer;
    };
    field.dispatchEvent(
      new ClipboardEvent("paste", { bubbles: true, clipboardData: holding("pasted #1.txt") }),
    );
    field.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer: holding("dropped.txt") }));
  });
  await expect(page.getByRole("list", { name: "Attachments" }).getByRole("listitem")).toHaveCount(3);
  await ui.button("Remove dropped.txt").click();
  await expect(ui.button("Send")).toBeEnabled();

  await model.script({ text: ["A logo."] });
  await ui.send("What is this?");
  await expect(ui.answer).toContainText("A logo.");
  await expect(ui.questions.getByRole("link")).toHaveCount(2);
  expect((await model.requests())[0]?.messages[0]?.images).toMatchObject([{ mediaType: "image/png" }]);
  expect(await agent.read("uploads/photo.png")).toBe("already here");
  expect(await agent.read("uploads/pasted%20%231.txt")).toBe("text of pasted #1.txt");

  await agent.write("uploads/photo-2.png", "replaced since");
  await page.reload();
  await expect(ui.questions.getByRole("img", { name: "photo-2.png" })).toHaveJSProperty("naturalWidth", 200);
  await ui.inspect("attachments");
});

/** Confirms a candidate as Chrome reports it, during the composition, and as Safari does, after it. */
async function confirmCandidates(field: Locator) {
  const devtools = await field.page().context().newCDPSession(field.page());
  const enter = (windowsVirtualKeyCode: number) =>
    devtools.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "Enter",
      text: "\r",
      windowsVirtualKeyCode,
    });
  await field.clear();
  await devtools.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
  await enter(13);
  await devtools.send("Input.insertText", { text: "你" });
  await enter(229);
  await devtools.send("Input.insertText", { text: "好" });
  await expect(field).toHaveValue("你好");
}

test("the Enter that confirms an input method's candidate submits nothing", async ({ ui, model }) => {
  await model.script({ text: ["你好！"] });
  await confirmCandidates(ui.composer);
  await ui.composer.press("Enter");
  await expect(ui.answer).toContainText("你好！");
  await expect(ui.questions).toHaveText(["你好"]);

  await ui.button("New file").click();
  await confirmCandidates(ui.field("Name"));
  await ui.field("Name").press("Enter");
  await expect(ui.editor("你好")).toBeVisible();
});

test("the view follows an answer only while it is at the bottom", async ({ page, ui, model }) => {
  const lines = (word: string) =>
    Array.from({ length: 60 }, (_, index) => `${word} ${index + 1}\n\n`).join("");
  await model.script({ text: [lines("Early"), lines("Late")], holdAfter: 1 }, { text: [lines("Next")] });
  await ui.send("Count");
  await expect(page.getByText("Early 60")).toBeInViewport();

  const log = page.getByRole("log");
  await log.evaluate((scroller) => scroller.scrollTo({ top: 300 }));
  await expect(ui.button("Jump to latest")).toBeVisible();
  await model.release();
  await expect(ui.answer).toContainText("Late 60");
  await ui.idle();
  await expect(log).toHaveJSProperty("scrollTop", 300);

  await ui.button("Jump to latest").click();
  await expect(page.getByText("Late 60")).toBeInViewport();
  await ui.send("Again");
  await expect(page.getByText("Next 60")).toBeInViewport();
  await expect(ui.button("Jump to latest")).toBeHidden();
});
