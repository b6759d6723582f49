import { password } from "./support/Account";
import { ask, expect, test } from "./support/administration";
import { FakeModel } from "./support/FakeModel";
import type { Person } from "./support/Person";
import { startWarrenWith } from "./support/processes";
import { agentOf } from "./support/team";

const reply = (input: number, output: number) => ({ text: ["Done."], usage: { input, output } });
const lines = (person: Person, table: string) =>
  person.page.getByRole("table", { name: table }).locator("tbody tr");
const totals = (person: Person) => person.page.getByRole("region", { name: "Totals" });

test("usage is broken down and filtered, and a member sees only their own", async ({ team, ada, model }) => {
  const [ben, cy] = [await team.join("ben"), await team.join("cy")];
  const premium = new FakeModel(model.baseUrl, `premium-${model.name}`);
  const premiumId = await team.admin.addModel(premium);
  await team.admin.send(
    "PUT",
    `/models/${premiumId}/terms`,
    JSON.stringify({ inputPrice: 100, outputPrice: 1000 }),
  );
  const scribe = await agentOf(ben, [cy, "run"]);
  const cook = `/agents/${(await cy.api.post("/agents", { name: "Cook" })).id}`;
  await model.script(reply(90_000, 1000), reply(4000, 500));
  await premium.script(reply(20_000, 500));
  await ask(ben, scribe);
  await ask(cy, scribe);
  await ask(cy, cook, premiumId);

  await ada.page.goto("/admin");
  await ada.link("Usage").click();
  await expect(totals(ada)).toContainText(/Tokens116,000.*Cost\$2.50.*Calls3/);
  await expect(lines(ada, "Per day")).toHaveText([/116,000$/]);
  await expect(lines(ada, "By user")).toHaveText(["ben191,000$0.00", "cy225,000$2.50"]);
  await expect(lines(ada, "By agent")).toHaveText([/^Scribe2/, /^Cook1/]);
  await ada.inspect("usage");
  await ada.field("Show").selectOption("Cost");
  await expect(ada.page.getByRole("img", { name: "Cost per day, up to $2.50" })).toBeVisible();
  await expect(lines(ada, "By user")).toHaveText([/^cy/, /^ben/]);

  await ada.button("cy").click();
  await ada.button("Scribe").click();
  await expect(lines(ada, "By model")).toHaveText([`${model.name}14,500$0.00`]);
  await ada.inspect("usage-filtered");
  await ada.button("Stop filtering by cy").click();
  await expect(totals(ada)).toContainText("95,500");
  await ada.field("Period").selectOption("Last month");
  await expect(ada.heading("No usage in this period")).toBeVisible();
  await ada.field("From").fill("2020-01-01");
  await expect(ada.page.getByText("at most 366 days apart")).toBeVisible();

  await cy.page.goto("/account");
  await cy.tab("Usage").click();
  await expect(totals(cy)).toContainText("Tokens25,000");
  await expect(lines(cy, "By agent")).toHaveText([/^Cook/, /^Scribe/]);
  await expect(cy.heading("By user")).toBeHidden();
});

test("a budget stops a member, who can see why, until it is raised", async ({ team, ada, model }) => {
  const ben = await team.join("ben");
  const agent = await agentOf(ben);
  await ada.page.goto("/admin");
  await ada.link("Limits").click();
  await ada.button("Add limit").click();
  await ada.select("For", "ben");
  await ada.field("Tokens per month").fill("1000");
  for (const label of ["Cost per month (USD)", "Storage (MiB)"]) {
    await ada.field(label).fill("0");
    await expect(ada.field(label).and(ada.page.locator(":invalid"))).toBeVisible();
    await ada.field(label).clear();
  }
  await ada.field("Storage (MiB)").fill("2048");
  await ada.confirm("Save");

  await model.script(reply(1100, 100), { text: ["Back again."] });
  await ask(ben, agent);
  await ben.page.goto("/account/usage");
  const meter = (person: Person) => person.page.getByRole("meter", { name: "Tokens this month" });
  await expect(meter(ben)).toHaveAttribute("aria-valuetext", "Used up: 1,200 of 1,000");
  await expect(totals(ben)).toBeVisible();
  await ben.inspect("my-usage");
  await ben.page.goto(agent);
  await ben.send("One more thing");
  await expect(ben.alert).toContainText("A budget is used up");

  await ada.choose("ben", "Edit");
  await expect(ada.field("Storage (MiB)")).toHaveValue("2048");
  await ada.field("Tokens per month").fill("4800");
  await ada.confirm("Save");
  await expect(meter(ada)).toHaveAttribute("aria-valuenow", "25");
  await ben.button("Retry").click();
  await expect(ben.answer).toContainText("Back again.");

  await ada.choose("ben", "Remove");
  await ada.confirm("Remove");
  await expect(ada.heading("No limits yet")).toBeVisible();
  await ada.link("Audit log").click();
  await expect(ada.row("Entries", "Tokens: 4800")).toContainText("Cost: no limit");
});

test("everyone, a group and an agent get limits, with a warning while a model has no prices", async ({
  team,
  ada,
  model,
}) => {
  await agentOf(await team.join("ben"));
  await team.admin.post("/groups", { name: "Research" });
  await ada.page.goto("/admin/limits");
  for (const subject of ["Everyone", "Research", "Scribe"]) {
    await ada.button("Add limit").click();
    await ada.select("For", subject);
    await ada.field("Cost per month (USD)").fill("50");
    await ada.field("Messages per minute").fill("20");
    await expect(ada.alert).toContainText(
      new RegExp(`does nothing for a model without prices.*${model.name}`),
    );
    await ada.inspect("add-limit");
    await ada.confirm("Save");
  }
  await expect(ada.row("Limits", "Everyone")).toContainText(/Messages per minute: 20.*Up to \$50.00/);
  await expect(ada.row("Limits", "Research")).toContainText(/All its members together.*\$0.00 of \$50.00/);
  await expect(ada.row("Limits", "Scribe")).toContainText("Agent · ben");
  await ada.inspect("limits");

  await ada.link("Set prices").click();
  await ada.choose(model.name, "Prices and access");
  await ada.field("Input").fill("1");
  await ada.confirm("Save");
  await ada.link("Limits").click();
  await expect(ada.rows("Limits")).toHaveCount(3);
  await expect(ada.alert).toBeHidden();
});

test("the model from the flag can be given prices", async ({ page, ui, provider }) => {
  const flags = ["--admin-password", password, "--model", "openai:from-flag"];
  const warren = await startWarrenWith(
    { OPENAI_BASE_URL: provider.url, OPENAI_API_KEY: "test-key" },
    ...flags,
  );
  try {
    await page.goto(`${warren.origin}/admin/models`);
    await ui.signIn("admin");
    await ui.choose("from-flag", "Prices and access");
    await ui.field("Output").fill("0.075");
    await ui.confirm("Save");
    await page.reload();
    await expect(ui.row("Models", "Set by --model")).toContainText("$0.00 in, $0.075 out");
  } finally {
    await warren.stop();
  }
});
