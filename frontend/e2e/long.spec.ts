import { expect, test } from "./support/fixtures";

interface Fiber {
  flags: number;
  stateNode: { role?: string } | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
}

/** Counts the components that React renders within the log, through the hook that it offers its developer tools. */
function countRenders() {
  const performedWork = 1;
  const rendered = (first: Fiber | null, inLog = false) => {
    let count = 0;
    for (let fiber = first; fiber; fiber = fiber.sibling) {
      if (inLog) count += fiber.flags & performedWork;
      if (fiber.child !== fiber.alternate?.child)
        count += rendered(fiber.child, inLog || fiber.stateNode?.role === "log");
    }
    return count;
  };
  Object.assign(window, {
    __REACT_DEVTOOLS_GLOBAL_HOOK__: {
      supportsFiber: true,
      inject: () => 1,
      onCommitFiberRoot(_: number, root: { current: Fiber }) {
        sessionStorage.renders = Number(sessionStorage.renders ?? 0) + rendered(root.current);
      },
    },
  });
}

test("2,000 messages put a bounded part on the page, and a token redraws none of it", async ({
  page,
  ui,
  model,
  member,
  agent,
}) => {
  const history = Array.from({ length: 1000 }, (_, turn) => [
    { role: "user", content: `Question ${turn}` },
    { role: "assistant", content: turn === 0 ? "The **aardvark** answer" : `Answer ${turn}, with \`code\`` },
  ]);
  await model.script({ text: ["The end."] }, { text: ["One, ", "two, ", "three."], holdAfter: 1 });
  const messages = [...history.flat(), { role: "user", content: "Last" }];
  await member.post("/../../v1/chat/completions", { model: "Scribe", messages });
  await page.addInitScript(countRenders);
  await page.goto(agent.path);
  const log = page.getByRole("log");
  const expectBounded = async () => {
    await expect(ui.questions).toHaveCount(100);
    expect(await log.locator("*").count()).toBeLessThan(6000);
  };

  await expect(ui.composer).toBeFocused();
  // A hit at the start loads all that follows it.
  await ui.button("Search conversations").click();
  await ui.field("Words in a title or a message").fill("aardvark");
  await ui.row("Conversations found", "aardvark").click();
  await expect(log.getByText("aardvark")).toBeInViewport();
  await expectBounded();

  await ui.button("Show later messages").click();
  await expect(ui.questions.last()).toHaveText("Question 148");
  await expect(log.getByText("Question 99", { exact: true })).toBeInViewport();
  await expectBounded();
  await ui.button("Jump to latest").click();
  await expect(log.getByText("The end.")).toBeInViewport();
  await ui.button("Show earlier messages").click();
  await expect(ui.questions.first()).toHaveText("Question 851");
  await expect(log.getByText("Question 901", { exact: true })).toBeInViewport();

  await ui.send("Count");
  await expect(log.getByText("One,")).toBeInViewport();
  await expectBounded();
  await page.evaluate(() => sessionStorage.setItem("renders", "0"));
  await model.release();
  await expect(ui.answer).toContainText("three.");
  await ui.idle();
  // The rest of the answer and the run's end together cost less than drawing the runs on the page once more.
  const renders = await page.evaluate(() => Number(sessionStorage.renders));
  expect(renders).toBeGreaterThan(0);
  expect(renders).toBeLessThan(100);
});
