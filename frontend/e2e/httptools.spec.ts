import { readFileSync } from "node:fs";
import { calls } from "./support/FakeModel";
import { expect, test } from "./support/localSite";
import { agentOf } from "./support/team";

const openApiFile = (buffer: Buffer) => ({ name: "api.yaml", mimeType: "text/yaml", buffer });

test("an API is added from a file and by hand, its key moves to the vault, and the agent calls it", async ({
  ada,
  team,
  model,
  site,
}) => {
  await team.admin.post("/egress-hosts", { host: site.origin, private: true });
  const agent = await agentOf(ada);
  await ada.page.setViewportSize({ width: 1360, height: 1500 });
  await ada.page.goto(`${agent}/tools`);
  await ada.button("Add API").click();
  await ada.pick("Read an OpenAPI file", openApiFile(Buffer.from("swagger: '2.0'")));
  await expect(ada.alert).toContainText("convert it to OpenAPI 3");
  const sample = readFileSync("../pkg/httpapi/openapi/testdata/billing.yaml");
  await ada.pick("Read an OpenAPI file", openApiFile(sample));
  await expect(ada.field("Address")).toHaveValue("https://eu.billing.example:8443/v1");
  await expect(ada.field("uploadScan")).toBeDisabled();
  await expect(ada.row("Operations", "uploadScan")).toContainText("multipart/form-data");
  await expect(ada.field("listInvoices")).toHaveJSProperty(
    "validationMessage",
    "Tick at least one operation. Those that are not ticked are not saved.",
  );
  await ada.field("listInvoices").check();
  await ada.field("Name").first().fill("Shop");
  await ada.field("Address").fill(site.origin);

  await ada.button("Add operation").click();
  await ada.field("Tool’s name").fill("price");
  await ada.field("Path").pressSequentially("/prices/{item}");
  const parameter = ada.page.getByRole("group", { name: "Parameter 1" });
  await expect(parameter.getByLabel("Name")).toHaveValue("item");
  await parameter.getByLabel("Description").fill("What to price.");
  await ada.inspectBoth("http-api-dialog");
  await ada.confirm("Save");
  await expect(ada.row("APIs", "Shop")).toContainText("2 tools");
  await expect(ada.row("APIs", "Shop")).toContainText("BILLING_API_KEY is not set");
  await ada.page.setViewportSize({ width: 1360, height: 820 });
  await ada.inspectBoth("http-tools");

  await ada.choose("Shop", "Set BILLING_API_KEY");
  await ada.field("Value").fill("first-made-up-key");
  await ada.confirm("Save");
  await expect(ada.row("APIs", "Shop")).not.toContainText("is not set");
  await ada.choose("Shop", "Edit");
  await ada.field("Value").fill("second-made-up-key");
  await ada.confirm("Save");
  await expect(ada.page.getByText("Moved to the agent’s vault: SHOP_API_KEY")).toBeVisible();

  await model.script(calls(["api__Shop__price", { item: "tea" }]), { text: ["Done."] });
  await ada.page.goto(agent);
  await ada.send("What does tea cost?");
  await expect(ada.approval()).toContainText(`Sends data to ${site.origin}`);
  await ada.inspect("approval-http-tool");
  await ada.button("Allow once").click();
  await expect(ada.answer).toContainText("Done.");
  expect(await model.heard()).toContain("Tea is 3");
  expect(site.requests).toMatchObject([{ "x-api-key": "second-made-up-key" }]);
});

test("an admin tests a search provider, saves it, and turns it off", async ({ ada, site }) => {
  await ada.page.goto("/admin/search");
  await expect(ada.page.getByText("Agents can’t search the web yet")).toBeVisible();
  await ada.page.getByRole("radio", { name: "Brave Search" }).check();
  await ada.field("Address").fill(site.origin);
  await ada.field("API key").fill("made-up-search-key");
  await ada.button("Test").click();
  await expect(ada.alert).toContainText("check the address");
  expect(site.requests).toMatchObject([{ "x-subscription-token": "made-up-search-key" }]);
  await ada.inspectBoth("web-search");

  await ada.button("Save").click();
  await expect(ada.page.getByText(`Their queries go to ${site.origin}.`)).toBeVisible();
  await expect(ada.field("API key")).toBeEmpty();
  await ada.button("Turn off").click();
  await ada.confirm("Turn off");
  await expect(ada.page.getByText("Agents can’t search the web yet")).toBeVisible();
});
