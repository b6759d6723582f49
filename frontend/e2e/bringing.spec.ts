import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Person } from "./support/Person";
import { agentOf, expect, test } from "./support/team";

async function folderOf(path: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await writeFile(join(path, name), text);
  }
  return path;
}

async function choose(person: Person, button: string, path: string) {
  const chooser = person.page.waitForEvent("filechooser");
  await person.button(button).click();
  await (await chooser).setFiles(path);
}

const tea = (step: string) => `---\nname: tea\ndescription: Makes a pot of tea.\n---\n${step}\n`;

test("a folder is imported with a report, exported, and made a new agent", async ({ team }, info) => {
  const ada = await team.join("ada");
  const agent = await agentOf(ada);
  const folder = await folderOf(info.outputPath("shop"), {
    "CLAUDE.md": "Test first.",
    ".claude/skills/tea/SKILL.md": tea("Boil."),
    ".claude/settings.json": '{"permissions": {"allow": ["Bash(make:*)"]}}',
    ".mcp.json": '{"wiki": {"url": "https://wiki.example", "headers": {"X-Key": "hunter2hunter2"}}}',
    ".env": "KEY=hunter2hunter2",
    "knowledge/手册.md": "一",
    "MEMORY.md": "- Likes tea",
  });
  await ada.page.goto(`${agent}/settings`);
  await ada.button("Import into the draft").click();
  await expect(ada.dialog).toContainText("counts as another person’s writing");
  await choose(ada, "Choose a zip", join(folder, "CLAUDE.md"));
  await ada.button("Import").click();
  await expect(ada.alert).toContainText("this is not a zip");
  await ada.inspect("import");
  await choose(ada, "Choose a folder", folder);
  await expect(ada.dialog.getByRole("status")).toHaveText("shop");
  await ada.button("Import").click();
  await expect(ada.dialog).toContainText("Read as a Claude Code project");
  await expect(ada.rows("Left out")).toHaveText([/^\.env/]);
  await expect(ada.rows("Moved to the agent’s secrets")).toHaveText([/WIKI_KEY/]);
  await expect(ada.row("Part of the agent", ".claude/skills/tea/ → skills/tea/")).toBeVisible();
  await ada.inspectBoth("import-report");
  await ada.button("Done").click();
  expect(await ada.read(agent, "knowledge/手册.md")).toBe("一");

  const download = ada.page.waitForEvent("download");
  await ada.button("Export").click();
  const zip = await readFile(await (await download).path());
  await ada.inspect("export");
  expect(zip.toString("latin1")).not.toContain("MEMORY.md");
  await ada.page.goto("/new");
  await ada.button("Import an agent").click();
  await ada.pick("Choose a zip", { name: "Scribe.zip", mimeType: "application/zip", buffer: zip });
  await ada.field("Name").fill("Twin");
  await ada.button("Import").click();
  await ada.button("Open the agent").click();
  await expect(ada.pages).toContainText("Twin");
  await ada.goTo("Skills");
  await expect(ada.row("Skills", "Makes a pot of tea.")).toBeVisible();
});

test("a skill is published, read, installed, and updated over an edit", async ({ team }, info) => {
  const [ada, ben] = [await team.join("ada"), await team.join("ben")];
  const [hers, his] = [await agentOf(ada), await agentOf(ben)];
  const skills = await folderOf(info.outputPath("skills"), {
    "tea/SKILL.md": tea("Boil. <!-- Unseen\u200b -->"),
    "tea/scripts/brew.sh": "#!/bin/sh\necho brewed\n",
    "coffee/SKILL.md": "Grind.",
  });
  await ada.page.goto(`${hers}/skills`);
  await ada.button("Install a skill").click();
  await expect(ada.dialog).toContainText("No skills yet");
  await ada.tab("Zip or folder").click();
  await choose(ada, "Choose a folder", skills);
  await expect(ada.dialog.getByRole("status")).toHaveText("skills");
  await ada.button("Find skills").click();
  await ada.button("Read skills/tea").click();
  await ada.confirm("Install");
  await ada.button("Publish to the library").click();
  await ada.confirm("Publish to the library");

  await ben.page.goto("/library");
  await expect(ben.row("Skill library", "tea")).toContainText("ada · Version 1");
  await ben.inspect("library");
  await ben.button("Read tea").click();
  await expect(ben.section("SKILL.md")).toContainText("<!-- UnseenU+200B -->");
  await ben.inspectBoth("library-skill");
  await ben.button("scripts/brew.sh").click();
  await expect(ben.section("scripts/brew.sh")).toContainText("echo brewed");
  await ben.field("Agent").selectOption("Scribe");
  await ben.confirm("Install");

  await ben.write(his, "skills/tea/SKILL.md", tea("Steep."));
  await ada.write(hers, "skills/tea/SKILL.md", tea("Simmer."));
  await ada.api.post(`${hers}/skills/publish`, { folder: "skills/tea" });
  await ben.page.goto(`${his}/skills`);
  await expect(ben.row("Skills", "tea")).toContainText("From the library, version 1 · Edited since");
  await ben.inspectBoth("skills-installed");
  await ben.button("Update to version 2").click();
  await ben.button("Update").click();
  await expect(ben.alert).toContainText("SKILL.md");
  expect(await ben.read(his, "skills/tea/SKILL.md")).toContain("Steep.");
  await ben.inspect("skill-update");
  await ben.confirm("Replace those files");
  expect(await ben.read(his, "skills/tea/SKILL.md")).toContain("Simmer.");

  await ada.link("Skill library").click();
  await ada.choose("tea", "Remove");
  await ada.confirm("Remove");
  await expect(ada.heading("No skills yet")).toBeVisible();
  expect(ben.forbidden).toEqual([]);
});
