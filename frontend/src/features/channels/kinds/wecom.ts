import type { KindTexts } from "../kindText";

export const text: KindTexts = {
  en: {
    name: "WeCom",
    steps: [
      "In WeCom’s admin console, create a self-built app, and choose who can see it.",
      "Under Receive Messages, begin to set up the API, and have it make a Token and an EncodingAESKey.",
      "Save this channel first. Then give WeCom the channel’s URL, and save there.",
      "Add the address from which Warren calls out to the app’s trusted IPs.",
    ],
    fields: {
      corpId: { label: "Company ID", hint: "Under My Company." },
      agentId: { label: "AgentId", hint: "On the app’s page, such as 1000002." },
      appSecret: { label: "Secret", hint: "On the app’s page." },
      token: { label: "Token", hint: "Under Receive Messages." },
      encodingAesKey: { label: "EncodingAESKey", hint: "Beside the Token. It has 43 characters." },
    },
    members: {
      label: "Everyone in the company who can see the app",
      hint: "Its members, as guests. Not people of linked companies.",
    },
    addressesHint:
      "One a line: direct: and a member’s UserID, or room: and the chatid of a group that the app made.",
    urlLabel: "URL for Receive Messages:",
    linkHint: "Send it to the app.",
  },
  zh: {
    name: "企业微信",
    steps: [
      "在企业微信管理后台创建自建应用，并设置可见范围。",
      "在“接收消息”中设置 API 接收，随机获取 Token 和 EncodingAESKey。",
      "先保存本渠道，再把渠道地址填入企业微信并保存。",
      "把 Warren 的出口 IP 加入应用的“企业可信 IP”。",
    ],
    fields: {
      corpId: { label: "企业 ID", hint: "位于“我的企业”。" },
      agentId: { label: "AgentId", hint: "位于应用详情页，例如 1000002。" },
      appSecret: { label: "Secret", hint: "位于应用详情页。" },
      token: { label: "Token", hint: "位于“接收消息”。" },
      encodingAesKey: { label: "EncodingAESKey", hint: "与 Token 在同一页面，共 43 个字符。" },
    },
    members: { label: "应用可见范围内的所有成员", hint: "本企业成员可作为访客使用，不包括互联企业的人。" },
    addressesHint: "每行一个：direct: 加成员的 UserID，或 room: 加该应用所建群聊的 chatid。",
    urlLabel: "接收消息的 URL：",
    linkHint: "请发送给该应用。",
  },
};
