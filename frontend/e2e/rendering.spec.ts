import { writes } from "./support/FakeModel";
import { expect, test } from "./support/fixtures";

const fenced = (language: string, source: string) => `\`\`\`${language}\n${source}\n\`\`\``;

test("code, tables, maths and diagrams are drawn under the real policy", async ({
  page,
  ui,
  model,
  agent,
}) => {
  const answer = [
    "It costs $5 or $10. With $\\vec a \\ne 0$ and \\(b^2 \\ge 4ac\\):",
    "\\[x = \\frac{-b \\pm \\sqrt{b^2-4ac}}{2a}\\]",
    fenced("py", 'def root(a):  # one of two\n    return "x" * 2'),
    "| Step | Days |\n|---|--:|\n| Draft | 3 |",
    fenced("mermaid", "flowchart LR\n  A[起草 & draft] --> B{Review}\n  B -->|yes| C[Publish<br>now]"),
    fenced("mermaid", "sequenceDiagram\n  Ada->>Ben: getUrl(id), then parse URL (twice)"),
    fenced("mermaid", "flowchart LR\n  A --> -->"),
    "$$\\frac{1$$",
  ];
  await model.script({ text: [answer.join("\n\n")] });
  await page.setViewportSize({ width: 1360, height: 1400 });
  await page.goto(agent.path);
  await ui.send("Show me");

  await expect(ui.answer.locator("math")).toHaveCount(3);
  await expect(ui.answer).toContainText("It costs $5 or $10.");
  await expect(ui.answer).toContainText("\\frac{1");
  await expect(ui.answer.locator(".tok-keyword")).toHaveText(["def", "return"]);
  await expect(ui.answer.getByRole("cell", { name: "3" })).toHaveCSS("text-align", "right");
  const diagrams = ui.answer.getByRole("img", { name: "Diagram" });
  await expect(diagrams).toHaveCount(2);
  for (const diagram of await diagrams.all())
    await diagram.evaluate((image: HTMLImageElement) => image.decode());
  await expect(ui.answer.getByText("can’t be drawn")).toHaveCount(1);
  await ui.inspect("rich-answer");

  const light = await diagrams.first().getAttribute("src");
  await page.setViewportSize({ width: 375, height: 1500 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(diagrams).toHaveCount(2);
  await expect(diagrams.first()).not.toHaveAttribute("src", light ?? "");
  await ui.inspect("rich-answer-dark-phone");
  await ui.button("Show the diagram’s source").first().click();
  await expect(ui.answer).toContainText("B{Review}");
});

test.describe("without the policy", () => {
  test.use({ bypassCSP: true });

  test("maths, diagrams and previews neither run nor load anything", async ({
    page,
    ui,
    model,
    agent,
    provider,
  }) => {
    const elsewhere = new URL(provider.url).origin;
    const script = "top.document.body.dataset.ran=1";
    const answer = [
      `$\\href{${elsewhere}/link}{a} \\includegraphics{${elsewhere}/maths.png}$`,
      fenced("mermaid", `flowchart LR\n  A@{ img: "${elsewhere}/shape.png" }`),
      fenced("mermaid", `%%{init: {"themeCSS": "* { fill: url(${elsewhere}/css) }"}}%%\nflowchart LR\n  A`),
      fenced(
        "mermaid",
        `%%{init: {"securityLevel": "loose", "htmlLabels": true}}%%\nflowchart LR\n  A["<video poster='${elsewhere}/v.png' onerror='${script}'>"]\n  click A "javascript:${script}"`,
      ),
    ];
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="${script}"><image href="${elsewhere}/in.png"/></svg>`;
    await model.script(writes("drawing.svg", svg), { text: [answer.join("\n\n")] });
    await page.goto(agent.path);
    await ui.send("Go");
    await expect(ui.answer.locator("math")).toHaveCount(1);
    await expect(ui.answer.getByText("can’t be drawn")).toHaveCount(2);
    await ui.answer.getByRole("img", { name: "Diagram" }).click();
    await expect(ui.answer.getByRole("link")).toHaveText(["drawing.svg"]);

    await ui.button("Preview drawing.svg").click();
    await page
      .getByRole("img", { name: "drawing.svg" })
      .evaluate((image: HTMLImageElement) => image.decode());
    await expect(page.locator("body")).not.toHaveAttribute("data-ran");
  });
});

test("a table and a document that the agent wrote are previewed", async ({ page, ui, model, agent }) => {
  await model.script(
    writes("sales.csv", "City;Sold\r\n杭州;12\r\n"),
    writes("out/report.md", "## Findings\n\nAll **good**, as [the data](data.csv) shows."),
    { text: ["Done."] },
  );
  await page.goto(agent.path);
  await ui.send("Report");
  await ui.button("Preview sales.csv").click();
  await expect(page.getByRole("dialog").getByRole("cell")).toHaveText(["杭州", "12"]);
  await ui.inspectBoth("preview-table");
  await page.keyboard.press("Escape");
  await ui.button("Preview report.md").click();
  await expect(ui.heading("Findings")).toBeVisible();
  await expect(ui.link("the data")).toHaveAttribute("href", /out(\/|%2F)data\.csv/);
});

test("a failed fetch costs one diagram, and not the next", async ({ page, ui, model, agent }) => {
  const diagram = (node: string) => ({ text: [fenced("mermaid", `graph TD; A-->${node}`)] });
  await model.script(diagram("B"), diagram("C"));
  await page.route("**/assets/draw-*.js", (route) => route.abort(), { times: 1 });
  await page.goto(agent.path);
  await ui.send("Draw");
  await expect(ui.answer).toContainText("This diagram can’t be drawn");
  await ui.send("Again");
  await expect(ui.answer.getByRole("img", { name: "Diagram" })).toBeVisible();
});
