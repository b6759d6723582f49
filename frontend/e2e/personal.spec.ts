import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { executes, writes } from "./support/FakeModel";
import { expect, test as base } from "./support/fixtures";
import { startLocal } from "./support/processes";

const test = base.extend<{ local: Awaited<ReturnType<typeof startLocal>> }>({
  async local({ model }, use) {
    const local = await startLocal({
      WARREN_MODEL: `llamacpp:${model.name}`,
      LLAMACPP_BASE_URL: model.baseUrl,
    });
    await use(local);
    await local.stop();
  },
  baseURL: ({ local }, use) => use(new URL(local.url).origin),
});

test("one person runs an agent from a folder on their own computer", async ({ page, ui, model, local }) => {
  const { folder, downloads } = local;
  const bar = page.getByRole("region", { name: "Folder" });
  const needsLink = page.getByText("Open the link that warren local printed");

  await test.step("the printed link is the only way in, and opens on the agent", async () => {
    await page.goto("/");
    await expect(needsLink).toBeVisible();
    await page.goto(local.url);
    await expect(ui.heading("assistant")).toBeVisible();
    await expect(bar).toContainText(folder);
    expect(page.url()).not.toContain("token");
    expect(await page.context().cookies()).toEqual([]);
    await expect(ui.button("Share")).toBeHidden();
    await ui.unfoldPages();
    await expect(page.getByRole("link", { name: /^(Agents|Channels|Published versions)$/ })).toHaveCount(0);
  });

  await test.step("it follows the folder's instructions, and moves files after an approval", async () => {
    await writeFile(join(folder, "AGENTS.md"), "File invoices under Paid.");
    await writeFile(join(downloads, "invoice.pdf"), "");
    await model.script(executes(`cd ${downloads} && mkdir Paid && mv invoice.pdf Paid`), {
      text: ["Filed."],
    });
    await ui.send("Tidy my downloads");
    await expect(ui.approval()).toContainText("It runs on this computer");
    await ui.inspectBoth("personal-approval");
    await ui.button("Allow once").click();
    await expect(ui.answer).toContainText("Filed.");
    await ui.idle();
    expect(await readdir(join(downloads, "Paid"))).toEqual(["invoice.pdf"]);
    expect((await model.requests())[0]?.system).toContain("File invoices under Paid.");
  });

  await test.step("a looser mode in the folder waits to be allowed", async () => {
    await mkdir(join(folder, ".warren"));
    const permissions = {
      mode: "accept_edits",
      rules: [{ tool: "execute", pattern: "curl:*", behavior: "allow" }],
    };
    await writeFile(join(folder, ".warren/settings.json"), JSON.stringify({ permissions }));
    await page.reload();
    await expect(bar).toContainText("The folder asks for 2 permissions.");
    await ui.inspect("personal-bar");
    await ui.button("Review").click();
    await ui.inspectBoth("personal-wishes");
    await page.getByRole("listitem").filter({ hasText: "accept_edits" }).getByRole("button").click();
    await expect(page.getByRole("dialog")).not.toContainText("accept_edits");
    await page.keyboard.press("Escape");
    await expect(bar).toContainText("The folder asks for one permission.");

    await model.script(writes("notes.md", "Paid in full"), { text: ["Noted."] });
    await ui.send("Make a note");
    await expect(ui.answer).toContainText("Noted.");
    expect(await readFile(join(folder, "notes.md"), "utf8")).toBe("Paid in full");
  });

  await test.step("it has schedules, and their notices", async () => {
    await ui.goTo("Schedules");
    await ui.button("Add schedule").click();
    await ui.field("Name").fill("Wrap-up");
    await ui.field("Message").fill("Sum up my day.");
    await ui.field("Repeats").selectOption("By a cron expression");
    await ui.field("Cron expression").fill("0 0 29 2 *");
    await ui.confirm("Create");
    await expect(ui.section("Wrap-up")).toBeVisible();
    await ui.inspect("personal-schedules");
    await model.script({ text: ["All quiet."] });
    await ui.button("Run now").click();
    await expect(ui.answer).toContainText("All quiet.");
    await page.goto("/notices");
    await expect(ui.heading("Notices")).toBeVisible();
  });

  await test.step("there are no people to manage, and nothing to sign out of", async () => {
    await page.getByRole("link", { name: "Administration" }).click();
    await expect(ui.heading("Models")).toBeVisible();
    await expect(page.getByRole("link", { name: /^(Users|Groups|Sandbox)$/ })).toHaveCount(0);
    await page.getByRole("link", { name: "Account: me" }).click();
    await expect(page.getByRole("tab", { name: "API tokens" })).toBeVisible();
    await expect(ui.button("Sign out")).toBeHidden();
  });

  await test.step("a restart needs its new link, at the same address", async () => {
    await local.restart();
    await page.goto("/");
    await expect(needsLink).toBeVisible();
    await page.goto(local.url);
    await expect(page.getByRole("link", { name: "Tidy my downloads" })).toBeVisible();
  });
});
