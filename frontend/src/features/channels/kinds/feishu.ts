import type { KindTexts } from "../kindText";

export const text: KindTexts = {
  en: {
    name: "Feishu / Lark",
    steps: [
      "Create a custom app at open.feishu.cn or open.larksuite.com, and add a bot to it.",
      "Give it the scopes im:message, im:message.p2p_msg:readonly, im:message.group_at_msg:readonly, im:resource, tenant:tenant:readonly, contact:contact.base:readonly and contact:user.base:readonly.",
      "Save this channel first. Then, under Events & Callbacks, choose the long connection, or for HTTP give the channel’s URL, and add the event im.message.receive_v1.",
      "Publish a version, and add the bot to the groups where it is wanted.",
    ],
    fields: {
      appId: { label: "App ID", hint: "Under Credentials & Basic Info. It starts with cli_." },
      appSecret: { label: "App Secret", hint: "On the same page." },
      encryptKey: {
        label: "Encrypt Key",
        hint: "Under Events & Callbacks → Encryption Strategy. Make one if there is none.",
      },
      verificationToken: { label: "Verification Token", hint: "Beside the Encrypt Key." },
      baseUrl: {
        label: "API address",
        hint: "Leave it empty for Feishu. For Lark, give https://open.larksuite.com.",
      },
    },
    members: {
      label: "Everyone in the Feishu or Lark organisation",
      hint: "Its members, as guests. Not other companies’ people in its groups.",
    },
    addressesHint:
      "One a line: room: and a group’s chat_id (oc_…), or direct: and a member’s open_id (ou_…).",
    urlLabel: "Request URL for events:",
    linkHint: "Send it to the bot as a direct message.",
  },
  zh: {
    name: "飞书 / Lark",
    steps: [
      "在 open.feishu.cn 或 open.larksuite.com 创建企业自建应用，并添加机器人能力。",
      "开通权限：im:message、im:message.p2p_msg:readonly、im:message.group_at_msg:readonly、im:resource、tenant:tenant:readonly、contact:contact.base:readonly 和 contact:user.base:readonly。",
      "先保存本渠道，再到“事件与回调”选择长连接（若使用 HTTP，则填入渠道地址），并添加事件 im.message.receive_v1。",
      "发布版本，并把机器人添加到需要的群。",
    ],
    fields: {
      appId: { label: "App ID", hint: "位于“凭证与基础信息”，以 cli_ 开头。" },
      appSecret: { label: "App Secret", hint: "位于同一页面。" },
      encryptKey: { label: "Encrypt Key", hint: "位于“事件与回调 → 加密策略”，没有则先生成一个。" },
      verificationToken: { label: "Verification Token", hint: "与 Encrypt Key 在同一页面。" },
      baseUrl: { label: "API 地址", hint: "飞书请留空；Lark 请填 https://open.larksuite.com。" },
    },
    members: {
      label: "飞书或 Lark 组织的所有成员",
      hint: "本组织成员可作为访客使用，不包括群里其他公司的人。",
    },
    addressesHint: "每行一个：room: 加群的 chat_id（oc_…），或 direct: 加成员的 open_id（ou_…）。",
    urlLabel: "事件的请求地址：",
    linkHint: "请通过单聊发送给机器人。",
  },
};
