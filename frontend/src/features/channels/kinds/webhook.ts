import type { KindTexts } from "../kindText";

export const text: KindTexts = {
  en: {
    name: "Webhook",
    steps: [
      "Give the URL at which your program takes replies.",
      "Once it is saved, have the program post signed JSON to the channel’s URL, as Standard Webhooks says.",
    ],
    fields: {
      replyUrl: { label: "Reply URL", hint: "An admin has to list a private address." },
      maxLength: {
        label: "Longest message",
        hint: "In characters: 4,096 if left empty. Longer replies are split.",
      },
      secret: { label: "Signing secret", hint: "Leave it empty to have one made." },
    },
    addressesHint: "One a line, such as room:ops or direct:ada.",
    secretHint:
      "Messages and replies are signed with this. Keep it like a password: it can pose as any sender.",
    linkHint: "Send it as a direct message.",
  },
  zh: {
    name: "Webhook",
    steps: [
      "填写你的程序接收回复的地址。",
      "保存后，让程序按 Standard Webhooks 规范向渠道地址发送带签名的 JSON。",
    ],
    fields: {
      replyUrl: { label: "回复地址", hint: "内网地址需要管理员先加入列表。" },
      maxLength: { label: "单条消息长度上限", hint: "按字符计，留空为 4,096。更长的回复会分段发送。" },
      secret: { label: "签名密钥", hint: "留空则自动生成。" },
    },
    addressesHint: "每行一个，例如 room:ops 或 direct:ada。",
    secretHint: "消息和回复都用它签名。持有它就能冒充任何发送者，请像保管密码一样保管它。",
    linkHint: "请通过私聊发送。",
  },
};
