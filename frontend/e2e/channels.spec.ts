import { createHmac, randomUUID } from "node:crypto";
import { expect, test } from "./support/slack";
import { agentOf } from "./support/team";

async function post(url: string, secret: string, text: string) {
  const [id, timestamp] = [randomUUID(), String(Math.floor(Date.now() / 1000))];
  const body = JSON.stringify({ sender: { id: "u7", name: "Grace H." }, text });
  const key = Buffer.from(secret.replace("whsec_", ""), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  return (await fetch(url, { method: "POST", headers, body })).status;
}

test("an owner sets up a webhook, and a colleague links, talks and unlinks", async ({
  ada,
  team,
  model,
  site,
}) => {
  const grace = await team.join("grace");
  const agent = await agentOf(ada, [grace, "run"]);
  await ada.page.goto(agent);
  await ada.goTo("Channels");
  await expect(ada.heading("No channels")).toBeVisible();
  await ada.button("Add channel").click();
  await ada.field("Kind").selectOption("Webhook");
  await ada.field("Name").fill("Help desk");
  await ada.field("Reply URL").fill("desk.example");
  await ada.button("Create").click();
  await expect(ada.alert).toContainText("must be an http:// or https:// URL");
  await ada.field("Reply URL").fill(site.origin);
  await ada.inspect("channel-dialog");
  await ada.button("Create").click();
  await expect(ada.heading("The channel is saved")).toBeVisible();
  const secret = await ada.field("Signing secret").inputValue();
  await ada.button("Done").click();

  const card = ada.section("Help desk");
  await ada.button("Test").click();
  await expect(card).toContainText("private or local address");
  await team.admin.post("/egress-hosts", { host: site.origin, private: true });
  await ada.button("Test").click();
  await expect(card).toContainText("The connection test passed.");
  const url = await card.getByRole("code").innerText();

  await grace.page.goto("/account");
  await grace.tab("Chats").click();
  await grace.button("Link").click();
  await expect(grace.page.getByRole("dialog")).toContainText(
    "ada can read all that passes through this channel",
  );
  await expect(grace.page.getByRole("radio", { name: "Keep a separate workspace" })).toBeChecked();
  await grace.page.getByRole("radio", { name: "Act as myself" }).check();
  await grace.inspect("channel-link-dialog");
  await grace.button("Get a code").click();
  expect(await post(url, secret, await grace.field("Message to send").inputValue())).toBe(200);
  await grace.button("Done").click();
  await expect(grace.row("Channels", "Help desk")).toContainText("As Grace H. (u7)");
  await expect(grace.row("Channels", "Help desk")).toContainText("Your own workspace");
  await grace.inspect("channel-links");

  await model.script({ text: ["Hello, Grace."] });
  expect(await post(url, secret, "Anyone there?")).toBe(200);
  // The test, the news of the link, and the answer.
  await expect.poll(() => site.requests.length).toBe(3);
  expect(await model.heard()).toContain("Anyone there?");
  await expect(card).toContainText("Last reply");
  await ada.inspectBoth("channels");

  await grace.button("Unlink").click();
  await grace.confirm("Unlink");
  await expect(grace.button("Link")).toBeVisible();

  await ada.choose("Help desk", "Edit");
  await ada.page.getByRole("radio", { name: "Anyone" }).check();
  await ada.confirm("Save");
  await expect(card).toContainText("Anyone");
  await ada.choose("Help desk", "Delete");
  await ada.confirm("Delete");
  await expect(ada.heading("No channels")).toBeVisible();
  expect(await post(url, secret, "Still there?")).toBe(404);
});

test("an owner sets up Slack, and sees whether its socket is open", async ({ ada, team, slack }) => {
  await team.admin.post("/egress-hosts", { host: slack.origin, private: true });
  await ada.page.goto(await agentOf(ada));
  await ada.goTo("Channels");
  await ada.button("Add channel").click();
  await ada.field("Kind").selectOption("Slack");
  await expect(ada.page.getByRole("dialog")).toContainText("Turn on Socket Mode");
  await ada.field("Name").fill("Team");
  await ada.field("API address").fill(slack.origin);
  await ada.field("Bot token").fill("xoxb-good");
  await ada.field("App-level token").fill("xapp-revoked");
  await ada.page.getByRole("radio", { name: "Everyone in the Slack workspace" }).check();
  await ada.inspectBoth("channel-slack-dialog");
  await ada.confirm("Create");

  const card = ada.section("Team");
  await expect(card).toContainText("Disconnected");
  await expect(card).toContainText("invalid_auth");
  await ada.inspect("channel-disconnected");
  await ada.choose("Team", "Edit");
  await ada.field("App-level token").fill("xapp-good");
  await ada.confirm("Save");
  await expect(card).toContainText("Connected since");
  await expect(card).not.toContainText("/hooks/");
  await ada.button("Test").click();
  await expect(card).toContainText("The connection test passed.");
  await ada.inspect("channel-connected");

  await ada.choose("Team", "Edit");
  await ada.field("Messages arrive").selectOption("Over HTTP");
  await expect(ada.field("App-level token")).toBeHidden();
  await ada.field("Signing secret").fill("0123456789abcdef");
  await ada.confirm("Save");
  await expect(card).toContainText("/hooks/");
  await expect(card).not.toContainText("Connected since");
  await ada.choose("Team", "Delete");
  await ada.confirm("Delete");
});
