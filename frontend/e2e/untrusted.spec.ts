import { writes } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

// Without the policy, so that the console's own rendering is what is tested.
test.use({ bypassCSP: true });

test("a model's text and files neither run nor load anything", async ({
  page,
  ui,
  model,
  agent,
  provider,
}) => {
  const elsewhere = new URL(provider.url).origin;
  const script = "document.body.dataset.ran=1";
  const markdown = [
    `<script>${script}</script>`,
    `<img src="${elsewhere}/raw.png" onerror="${script}">`,
    `<iframe src="${elsewhere}/frame"></iframe>`,
    `![chart](${elsewhere}/chart.png?secret=1)`,
    `[click me](javascript:${script}) and [or me](data:text/html,hello)`,
    `[the site](${elsewhere}/page)`,
  ].join("\n\n");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="${script}"><image href="${elsewhere}/in.png"/></svg>`;
  await model.script(writes("drawing.svg", svg), { reasoning: [markdown], text: [markdown] });
  await page.goto(agent.path);
  await ui.send(`<img src=x onerror="${script}">`);

  await expect(ui.answer).toContainText(`<script>${script}</script>`);
  await ui.idle();
  await ui.button("Reasoning").click();
  await expect(ui.answer.getByRole("link")).toHaveText(["drawing.svg", "chart", "the site"]);
  await expect(ui.link("the site")).toHaveAttribute("rel", "noopener noreferrer");
  await ui.answer.getByText("click me and or me").click({ position: { x: 10, y: 10 } });

  await ui.file("drawing.svg").click();
  await expect(ui.editor("drawing.svg")).toHaveText(svg);
  await expect(page.getByRole("main").locator("script, iframe, img")).toHaveCount(0);
  await expect(page.locator("body")).not.toHaveAttribute("data-ran");
});

test("an answer that is nested too deeply to render is shown as written", async ({
  page,
  ui,
  model,
  agent,
}) => {
  await model.script({ text: [`${">".repeat(5000)} the bottom`] });
  await page.goto(agent.path);
  await ui.send("Go");
  await expect(ui.answer).toContainText(">>> the bottom");
});
