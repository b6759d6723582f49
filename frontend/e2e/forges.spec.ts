import { createHmac, generateKeyPairSync } from "node:crypto";
import { expect, test } from "./support/localSite";
import { agentOf } from "./support/team";

test("an owner sets up GitHub and GitLab, and gets what their webhooks need", async ({ ada, site }) => {
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
  await ada.page.goto(await agentOf(ada));
  await ada.goTo("Channels");
  await ada.button("Add channel").click();
  await ada.field("Kind").selectOption("GitHub");
  await ada.field("Name").fill("Shop");
  await ada.field("API address").fill(site.origin);
  await ada.field("App ID").fill("42");
  await ada.field("Installation ID").fill("7");
  await ada.field("Private key").fill("SHA256:a-fingerprint");
  await ada.button("Create").click();
  await expect(ada.alert).toContainText("the whole of the App's .pem file");
  await ada.field("Private key").fill(key.export({ type: "pkcs1", format: "pem" }).toString());
  await ada.inspect("channel-github-dialog");
  await ada.button("Create").click();
  await expect(ada.heading("The channel is saved")).toBeVisible();
  const secret = await ada.field("Webhook secret").inputValue();
  await ada.button("Done").click();

  const url = /http\S+\/hooks\/[\w-]+/.exec(await ada.section("Shop").innerText())?.[0] ?? "";
  const body = JSON.stringify({ zen: "A ping" });
  const headers = {
    "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
  };
  expect((await fetch(url, { method: "POST", headers, body })).status).toBe(200);

  await ada.button("Add channel").click();
  await ada.field("Kind").selectOption("GitLab");
  await ada.field("Name").fill("Depot");
  await ada.field("GitLab’s address").fill(site.origin);
  await ada.field("Access token").fill("glpat-example");
  await ada.field("The webhook has").selectOption("signature");
  await expect(ada.field("Secret token")).toBeHidden();
  await ada.field("Signing token").fill(`whsec_${"A".repeat(32)}`);
  await ada.inspect("channel-gitlab-dialog");
  await ada.confirm("Create");
  await expect(ada.section("Depot")).toContainText("/hooks/");
});
