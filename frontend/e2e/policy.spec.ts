import { expect, test } from "./support/fixtures";

// These use no `ui`, which would count the refusals as faults.

test("the page runs no script but the console's own", async ({ page, agent }) => {
  const response = await page.goto(agent.path);
  expect(response?.headers()["content-security-policy"]).toMatch(/^default-src 'self'; script-src 'self';/);
  const refused = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const code = "document.body.dataset.ran=1";
        const blocked: string[] = [];
        addEventListener("securitypolicyviolation", ({ blockedURI }) => {
          if (blocked.push(blockedURI) === 3) resolve(blocked.sort());
        });
        const sources = [
          { text: code },
          { src: `data:text/javascript,${code}` },
          { src: URL.createObjectURL(new Blob([code], { type: "text/javascript" })) },
        ];
        for (const source of sources)
          document.body.append(Object.assign(document.createElement("script"), source));
      }),
  );
  expect(refused).toEqual(["blob", "data", "inline"]);
  await expect(page.locator("body")).not.toHaveAttribute("data-ran");
});

test("the page takes no style sheet but the console's own", async ({ page, agent }) => {
  await page.goto(agent.path);
  await expect(page.addStyleTag({ content: "body { display: none }" })).rejects.toThrow("style-src");
  await expect(page.getByRole("main")).toBeVisible();
});

test("a workspace's HTML and SVG are no page of the console's, even with the user's token", async ({
  page,
  agent,
  member,
}) => {
  const script = "<script>localStorage.ran=1</script>";
  const files = {
    "page.html": `<!doctype html>${script}`,
    "drawing.svg": `<svg xmlns="http://www.w3.org/2000/svg">${script}</svg>`,
  };
  await page.setExtraHTTPHeaders({ Authorization: `Bearer ${member.token}` });
  await page.goto(agent.path);
  for (const [name, content] of Object.entries(files)) {
    await agent.write(name, content);
    const download = page.waitForEvent("download");
    await page.evaluate((address) => location.assign(address), `/api/v1${agent.path}/files/${name}`);
    expect((await download).suggestedFilename()).toBe(name);
  }
  expect(await page.evaluate(() => localStorage.getItem("ran"))).toBeNull();
});
