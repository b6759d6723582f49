import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { password } from "./Account";

export const toasts = "[data-sonner-toast]";

/** The parts of the console that most tests touch, found as a screen reader would find them. */
export class Console {
  constructor(readonly page: Page) {}

  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  link = (name: string) => this.page.getByRole("link", { name, exact: true });
  pageLink = (name: string) => this.page.getByRole("navigation").getByRole("link", { name, exact: true });
  tab = (name: string) => this.page.getByRole("tab", { name, exact: true });
  heading = (name: string) => this.page.getByRole("heading", { name, exact: true });
  /** The lines of a list that hold this text. */
  row = (list: string, text: string) =>
    this.page.getByRole("list", { name: list, exact: true }).getByRole("listitem").filter({ hasText: text });
  field = (label: string) => this.page.getByLabel(label, { exact: true });
  editor = (path: string) => this.page.getByRole("textbox", { name: `Content of ${path}` });
  file = (name: string) =>
    this.page.getByRole("list", { name: "Files" }).getByRole("link", { name, exact: true });

  /** The card of a call that waits, and that of any other. */
  approval = (text = "") => this.page.getByRole("group", { name: /^Approval: / }).filter({ hasText: text });
  call = (tool: string) => this.page.getByRole("group", { name: tool, exact: true });
  section = (name: string) => this.page.getByRole("region", { name, exact: true });

  get composer() {
    return this.page.getByRole("textbox", { name: "Message", exact: true });
  }

  get questions() {
    return this.page.getByRole("article", { name: "Your message" });
  }

  get answer() {
    return this.page.getByRole("article", { name: "Answer" }).last();
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  async signIn(username: string, secret = password) {
    await this.field("Username").fill(username);
    await this.field("Password").fill(secret);
    await this.button("Sign in").click();
  }

  async signOut() {
    await this.page.getByRole("link", { name: /^Account/ }).click();
    await this.button("Sign out").click();
    await expect(this.button("Sign in")).toBeVisible();
  }

  /** Sets the password on the page that an invitation or a reset link opens. */
  async setPassword(secret: string) {
    await this.field("Password").fill(secret);
    await this.field("Repeat the password").fill(secret);
    await this.button("Set password and sign in").click();
  }

  /** Goes from the agents page to the builder of a new agent. */
  async createBlank(name: string) {
    await this.button("New agent").click();
    await this.button("Start from blank").click();
    await this.field("Name").fill(name);
    await this.confirm("Create");
    await expect(this.field("Instructions")).toBeVisible();
  }

  /** Waits for the empty chat, since the one before has a composer too, with a draft of its own. */
  async newChat() {
    await this.link("New chat").click();
    await expect(this.heading("New chat")).toBeVisible();
    await expect(this.questions).toHaveCount(0);
  }

  async send(message: string) {
    await this.composer.fill(message);
    await this.composer.press("Enter");
    await expect(this.questions.last()).toContainText(message);
    await expect(this.composer).toBeEmpty();
  }

  /** Waits until no run is going. */
  async idle() {
    await expect(this.page.getByRole("log")).toHaveAttribute("aria-busy", "false");
  }

  /** Sends the tab to the background, or brings it back. */
  async setHidden(value: boolean) {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  }

  /** Leaves the tab and comes back, as someone does after talking to a colleague. */
  async lookAgain() {
    await this.setHidden(true);
    await this.setHidden(false);
  }

  /** Unfolds the groups of an agent's pages in the sidebar. */
  async unfoldPages() {
    const sidebar = this.page.getByRole("navigation");
    const name = /^(Learning|Abilities|Manage|学习|能力|配置与运营)$/;
    await expect(sidebar.getByRole("button", { name }).first()).toBeVisible();
    const folded = sidebar.getByRole("button", { name, expanded: false });
    while ((await folded.count()) > 0) await folded.first().click();
  }

  /** Asks for one of the agent's pages that the sidebar keeps in a group. */
  async leaveFor(name: string) {
    await this.unfoldPages();
    await this.pageLink(name).click();
  }

  /** Also waits for that page. Until its code has come the one before stays, and may have the same controls. */
  async goTo(name: string) {
    await this.leaveFor(name);
    await expect(this.pageLink(name)).toHaveAttribute("aria-current", "page");
  }

  async choose(subject: string, action: string) {
    await this.button(`Actions for ${subject}`).click();
    await this.page.getByRole("menuitem", { name: action }).click();
  }

  /** Finds a person, a group or an agent by name in a picker, and chooses it. */
  async select(label: string, name: string) {
    await this.page.getByRole("combobox", { name: label, exact: true }).fill(name);
    await this.page
      .getByRole("option")
      .filter({ has: this.page.getByText(name, { exact: true }) })
      .click();
  }

  async confirm(action: string) {
    const dialog = this.page.getByRole("dialog");
    await dialog.getByRole("button", { name: action, exact: true }).click();
    await expect(dialog).toBeHidden();
  }

  async append(path: string, text: string) {
    await this.editor(path).press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  async save() {
    await this.button("Save").click();
    await expect(this.page.getByText("Unsaved", { exact: true })).toBeHidden();
  }

  async pick(button: string, ...files: { name: string; mimeType: string; buffer: Buffer }[]) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(files);
  }

  async download(name: string, within: Locator) {
    const started = this.page.waitForEvent("download");
    await within.getByRole("button", { name: `Download ${name}` }).click();
    const download = await started;
    expect(download.suggestedFilename()).toBe(name);
    return readFile(await download.path());
  }

  /** Inspects the page as it is, and again on a phone in the dark. */
  async inspectBoth(name: string) {
    await this.inspect(name);
    const size = this.page.viewportSize() ?? { width: 1360, height: 820 };
    await this.page.setViewportSize({ ...size, width: 375 });
    await this.page.emulateMedia({ colorScheme: "dark" });
    await this.inspect(`${name}-dark-phone`);
    await this.page.setViewportSize(size);
    await this.page.emulateMedia({ colorScheme: null });
  }

  /**
   * Saves a screenshot, and fails on a serious accessibility fault or a page wider than the screen.
   * Toasts are left to `inspectToast`: they fade by their own clock, and half-faded text lacks contrast.
   */
  async inspect(name: string) {
    await this.examine(name, new AxeBuilder({ page: this.page }).exclude(toasts));
  }

  /** Inspects the toast in both themes, while the pointer keeps it from leaving. */
  async inspectToast(name: string) {
    await this.page.locator(toasts).hover();
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme });
      await this.examine(`${name}-${colorScheme}`, new AxeBuilder({ page: this.page }).include(toasts));
    }
    await this.page.mouse.move(0, 0);
  }

  private async examine(name: string, axe: AxeBuilder) {
    await this.page.screenshot({ path: `test-results/screens/${name}.png`, animations: "disabled" });
    const { violations } = await axe.setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect
      .soft(
        serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        name,
      )
      .toEqual([]);
    expect
      .soft(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth), name)
      .toBeLessThanOrEqual(0);
  }
}
