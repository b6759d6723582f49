import { expect, test } from "./support/localSite";
import { agentOf } from "./support/team";

const languages = {
  en: {
    channels: "Channels",
    add: "Add channel",
    kind: "Kind",
    name: "Name",
    address: "API address",
    transport: "Messages arrive",
    company: "Company ID",
    create: "Create",
  },
  zh: {
    channels: "渠道",
    add: "添加渠道",
    kind: "类型",
    name: "名称",
    address: "API 地址",
    transport: "消息接收方式",
    company: "企业 ID",
    create: "创建",
  },
};

for (const [locale, words] of Object.entries(languages)) {
  test(`an owner sets up DingTalk, Feishu and WeCom (${locale})`, async ({ team, site }) => {
    const lin = await team.join("lin", { locale, viewport: { width: 1360, height: 1300 } });
    await lin.page.goto(await agentOf(lin));
    await lin.goTo(words.channels);
    const fill = async (fields: Record<string, string>) => {
      for (const [label, value] of Object.entries(fields)) await lin.field(label).fill(value);
    };
    const begin = async (kind: string) => {
      await lin.button(words.add).click();
      await lin.field(words.kind).selectOption(kind);
      await fill({ [words.name]: kind, [words.address]: site.origin });
    };
    const create = async (kind: string) => {
      await expect(lin.field(words.address)).toHaveValue(site.origin);
      await lin.inspect(`channel-${kind}-dialog-${locale}`);
      await lin.confirm(words.create);
    };

    await begin("dingtalk");
    await fill({ "Client ID": "ding1", "Client Secret": "a-secret" });
    await create("dingtalk");
    await expect(lin.section("dingtalk")).not.toContainText("/hooks/");

    await begin("feishu");
    await expect(lin.field("Encrypt Key")).toBeHidden();
    await lin.field(words.transport).selectOption("http");
    await fill({
      "App ID": "cli_1",
      "App Secret": "a-secret",
      "Encrypt Key": "a-key",
      "Verification Token": "a-token",
    });
    await create("feishu");
    await expect(lin.section("feishu")).toContainText("/hooks/");

    await begin("wecom");
    await fill({
      [words.company]: "ww1",
      AgentId: "1000002",
      Secret: "a-secret",
      Token: "a-token",
      EncodingAESKey: "short",
    });
    await lin.button(words.create).click();
    await expect(lin.alert).toContainText("43");
    await fill({ EncodingAESKey: "A".repeat(43) });
    await create("wecom");
    await expect(lin.section("wecom")).toContainText("/hooks/");
    await lin.inspect(`channels-chat-apps-${locale}`);
  });
}
