import type { KindTexts } from "../kindText";

export const text: KindTexts = {
  en: {
    name: "Slack",
    steps: [
      "Create an app at api.slack.com/apps. Under App Home, let users send it messages.",
      "Give its bot the scopes app_mentions:read, chat:write, im:history, im:write, users:read, files:read, files:write and reactions:write.",
      "Turn on Socket Mode, or for HTTP give Slack the channel’s URL once it is saved. Subscribe to the bot events app_mention and message.im.",
      "Install the app, and invite it to the channels where it is wanted.",
    ],
    fields: {
      botToken: { label: "Bot token", hint: "Under OAuth & Permissions. It starts with xoxb-." },
      appToken: {
        label: "App-level token",
        hint: "Under Basic Information, with connections:write. It starts with xapp-.",
      },
      signingSecret: { label: "Signing secret", hint: "Under Basic Information." },
    },
    members: {
      label: "Everyone in the Slack workspace",
      hint: "Its full members, as guests. Not its guest accounts, nor other companies’ people.",
    },
    addressesHint: "One a line: room: and a channel’s ID, or direct: and a member’s ID.",
    urlLabel: "Request URL for Event Subscriptions:",
    linkHint: "Send it to the app as a direct message.",
  },
  zh: {
    name: "Slack",
    steps: [
      "在 api.slack.com/apps 创建应用，并在 App Home 中允许用户向它发消息。",
      "为机器人添加权限：app_mentions:read、chat:write、im:history、im:write、users:read、files:read、files:write 和 reactions:write。",
      "开启 Socket Mode；若使用 HTTP，则在保存后把渠道地址填入 Slack。订阅机器人事件 app_mention 和 message.im。",
      "安装应用，并邀请它加入需要的频道。",
    ],
    fields: {
      botToken: { label: "机器人令牌", hint: "位于 OAuth & Permissions，以 xoxb- 开头。" },
      appToken: {
        label: "应用级令牌",
        hint: "位于 Basic Information，需要 connections:write 权限，以 xapp- 开头。",
      },
      signingSecret: { label: "签名密钥", hint: "位于 Basic Information。" },
    },
    members: {
      label: "Slack 工作区的所有成员",
      hint: "正式成员可作为访客使用，不包括 Slack 访客账号和其他公司的人。",
    },
    addressesHint: "每行一个：room: 加频道 ID，或 direct: 加成员 ID。",
    urlLabel: "Event Subscriptions 的 Request URL：",
    linkHint: "请通过私聊发送给该应用。",
  },
};
