import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { generatePath, type RouteObject } from "react-router";
import { openPages, pages } from "../src/app/routes";
import { expect, test } from "./support/administration";
import { toasts } from "./support/Console";
import { seed } from "./support/seed";

/** Also takes a screenshot of each page in both languages and themes, on a desktop and on a phone. */
const screenshots = Boolean(process.env.SCREENSHOTS);

const screens = { desktop: { width: 1360, height: 820 }, phone: { width: 375, height: 720 } };

/** Links from elsewhere lead to these. Without a link's secret they show its refusal. */
const landings = [...openPages.map(({ path }) => `/${path}`), "/connected"];

/** The pattern of each page. A route that loads no code only leads to another. */
function patternsOf(routes: RouteObject[], parent = ""): string[] {
  return routes.flatMap(({ path, lazy, children }) => {
    const pattern = path ? `${parent}/${path}` : parent;
    if (children) return patternsOf(children, pattern);
    return lazy ? [pattern || "/"] : [];
  });
}

async function settle(page: Page) {
  await expect(page.getByRole("heading").first()).toBeAttached();
  await expect(page.getByRole("status").filter({ hasText: /^(Loading|加载中)…$/ })).toHaveCount(0);
}

async function violations(axe: AxeBuilder) {
  return (await axe.exclude(toasts).setLegacyMode().analyze()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** The page, and whatever in it scrolls sideways though it is meant to scroll down. */
const tooWide = (page: Page) =>
  page
    .locator("html, main, .overflow-y-auto")
    .evaluateAll((all) =>
      all
        .filter((each) => each.scrollWidth > each.clientWidth)
        .map((each) => `${each.tagName} ${each.classList.value}`),
    );

async function check(page: Page, name: string) {
  await page.setViewportSize(screens.desktop);
  await page.emulateMedia({ colorScheme: "light" });
  expect.soft(await violations(new AxeBuilder({ page })), name).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect
    .soft(await violations(new AxeBuilder({ page }).withRules("color-contrast")), `${name}, dark`)
    .toEqual([]);
  await page.setViewportSize(screens.phone);
  expect.soft(await tooWide(page), `${name}, phone`).toEqual([]);
}

async function photograph(page: Page, name: string, language: string) {
  for (const [screen, size] of Object.entries(screens)) {
    await page.setViewportSize(size);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const path = `test-results/pages/${language}-${screen}-${colorScheme}/${name.replace(/\W+/g, " ").trim().replaceAll(" ", "-") || "home"}.png`;
      await page.screenshot({ path, animations: "disabled" });
    }
  }
  expect.soft(await tooWide(page), `${name}, ${language}`).toEqual([]);
}

/** The palette finds a page by the last word of its address, which some pages share. */
async function expectInPalette(page: Page, agentId: string, patterns: string[]) {
  const words = patterns
    .filter((pattern) => !landings.includes(pattern))
    .flatMap((pattern) => /\/([a-z]+)(\/:\w+\?)?$/.exec(pattern)?.[1] ?? []);
  await page.goto(`/agents/${agentId}/memory`);
  await settle(page);
  await page.keyboard.press("ControlOrMeta+k");
  for (const word of new Set(words)) {
    await page.getByRole("combobox").fill(word);
    const last = page.getByRole("option").nth(words.filter((other) => other === word).length - 1);
    await expect.soft(last, `${word}, in the palette`).toBeAttached();
  }
}

for (const language of screenshots ? ["en", "zh"] : ["en"]) {
  test(`every page is sound, in ${language}`, async ({ team, ada, model }) => {
    test.setTimeout(15 * 60_000);
    const values = await seed(ada, await team.join("ben"), model);
    const { page } = ada;
    // Colours that are fading from one theme to the other lack contrast.
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.addInitScript(
      (language) =>
        localStorage.setItem("warren.language", JSON.stringify({ state: { language }, version: 0 })),
      language,
    );
    const errors: string[] = [];
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
    });
    const visit = (pattern: string, refused = landings.includes(pattern)) =>
      test.step(pattern, async () => {
        await page.setViewportSize(screens.desktop);
        await page.goto(generatePath(pattern, values));
        await settle(page);
        if (language === "en") await check(page, pattern);
        if (screenshots) await photograph(page, pattern, language);
        const logged = errors.splice(0).filter((error) => !(refused && /status of 4\d\d/.test(error)));
        expect.soft(logged, pattern).toEqual([]);
      });

    const patterns = patternsOf([...pages, ...openPages]);
    expect(patterns).toContain("/agents/:agentId/chat/:conversationId?");
    for (const pattern of [...patterns, "/agents/:agentId/chat", "/nowhere"]) await visit(pattern);
    await expectInPalette(page, values.agentId, patterns);
    await page.context().clearCookies();
    await visit("/login", true);
  });
}
