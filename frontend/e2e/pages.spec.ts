import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { generatePath, type RouteObject } from "react-router";
import { openPages, pages } from "../src/app/routes";
import { expect, test } from "./support/administration";
import { toasts } from "./support/Console";
import { overlays } from "./support/overlays";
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
  await loaded(page);
}

async function loaded(page: Page) {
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
    .locator("html, main, .overflow-y-auto, [role=dialog]")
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

/** Only as `check` leaves the page, on a phone in the dark, since each feature's own test has a desktop in the light. */
async function checkOverlays(page: Page, pattern: string) {
  const opened = "[role=dialog], [role=menu]";
  for (const overlay of overlays[pattern] ?? []) {
    const [button, item] = typeof overlay === "string" ? [overlay] : overlay;
    const name = `${pattern} ${String(overlay)}`;
    const opener = page.getByRole("button", { name: button, exact: true });
    await opener.press("Enter");
    if (item) {
      await page.getByRole("menuitem", { name: item }).press("Enter");
      await expect(page.getByRole("dialog"), name).toBeVisible();
    }
    await expect(page.locator(opened), name).toBeInViewport();
    await expect(page.locator(`:is(${opened}):focus-within`), name).toBeVisible();
    await loaded(page);
    expect.soft(await violations(new AxeBuilder({ page }).include(opened)), name).toEqual([]);
    expect.soft(await tooWide(page), name).toEqual([]);
    if (screenshots) await shoot(page, "overlays", name);
    await page.keyboard.press("Escape");
    await expect(opener, name).toBeFocused();
  }
}

async function shoot(page: Page, folder: string, name: string) {
  const file = name.replace(/\W+/g, " ").trim().replaceAll(" ", "-") || "home";
  await page.screenshot({ path: `test-results/pages/${folder}/${file}.png`, animations: "disabled" });
}

async function photograph(page: Page, name: string, language: string) {
  for (const [screen, size] of Object.entries(screens)) {
    await page.setViewportSize(size);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await shoot(page, `${language}-${screen}-${colorScheme}`, name);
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
        if (screenshots) await photograph(page, pattern, language);
        if (language === "en") {
          await check(page, pattern);
          await checkOverlays(page, pattern);
        }
        const logged = errors.splice(0).filter((error) => !(refused && /status of 4\d\d/.test(error)));
        expect.soft(logged, pattern).toEqual([]);
      });

    const patterns = patternsOf([...pages, ...openPages]);
    expect(patterns).toContain("/agents/:agentId/chat/:conversationId?");
    expect(patterns).toEqual(expect.arrayContaining(Object.keys(overlays)));
    for (const pattern of [...patterns, "/agents/:agentId/chat", "/nowhere"]) await visit(pattern);
    await expectInPalette(page, values.agentId, patterns);
    await page.context().clearCookies();
    await visit("/login", true);
  });
}
