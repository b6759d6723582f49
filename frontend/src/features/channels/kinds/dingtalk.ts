import type { KindTexts } from "../kindText";

export const text: KindTexts = {
  en: {
    name: "DingTalk",
    steps: [
      "Create an internal app at open-dev.dingtalk.com, and add a bot that receives messages in Stream mode.",
      "Give it the permission qyapi_robot_sendmsg.",
      "Publish a version, and add the bot to the groups where it is wanted.",
    ],
    fields: {
      clientId: {
        label: "Client ID",
        hint: "Under Credentials and Basic Information. It was called AppKey.",
      },
      clientSecret: { label: "Client Secret", hint: "On the same page. It was called AppSecret." },
    },
    members: {
      label: "Everyone in the DingTalk organisation",
      hint: "Its staff, as guests. Not other companies’ people in its groups.",
    },
    addressesHint: "One a line: room: and a group’s openConversationId, or direct: and a member’s user ID.",
    linkHint: "Send it to the bot as a direct message.",
  },
  zh: {
    name: "钉钉",
    steps: [
      "在 open-dev.dingtalk.com 创建企业内部应用，添加机器人，消息接收模式选择 Stream 模式。",
      "开通权限 qyapi_robot_sendmsg（企业内机器人发送消息）。",
      "发布版本，并把机器人添加到需要的群。",
    ],
    fields: {
      clientId: { label: "Client ID", hint: "位于“凭证与基础信息”，即原 AppKey。" },
      clientSecret: { label: "Client Secret", hint: "位于同一页面，即原 AppSecret。" },
    },
    members: { label: "钉钉组织的所有成员", hint: "本组织员工可作为访客使用，不包括群里其他公司的人。" },
    addressesHint: "每行一个：room: 加群的 openConversationId，或 direct: 加成员的 userId。",
    linkHint: "请通过单聊发送给机器人。",
  },
};
