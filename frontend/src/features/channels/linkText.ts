import { translations } from "@/i18n/translations";

export const useLinkText = translations({
  en: {
    hint: "Link who you are in a chat, and the agents that are shared with you answer you there.",
    channels: "Channels",
    none: "No channels to link",
    noneHint: "None of your agents has a channel. An agent’s owner can add one.",
    linked: "Linked",
    as: (sender: string) => `As ${sender}`,
    keptBy: (name: string) => `Set up by ${name}`,
    link: "Link",
    linkTitle: (name: string) => `Link ${name}`,
    ownHint:
      "You set this channel up, so your direct messages there use your own workspace, with its memory and your secrets. Anyone who has the channel’s secret can pose as you.",
    apartHint: (keeper: string) =>
      `${keeper} can read all that passes through this channel, and pose as you there. So you get a separate workspace for it. Your memory, conversations and secrets in the console stay out of its reach.`,
    getCode: "Get a code",
    sendTitle: "Send this in the chat",
    sendHint: "It works once, for 10 minutes. Whoever sends it is taken for you, so give it to nobody.",
    message: "Message to send",
    unlink: "Unlink",
    unlinkTitle: (name: string) => `Unlink ${name}?`,
    unlinkOwnHint: "The channel no longer reaches your workspace. Your conversations stay.",
    unlinkApartHint: "Your conversations, memory and files on this channel are erased. This can’t be undone.",
  },
  zh: {
    hint: "关联你在聊天工具中的身份后，共享给你的智能体就会在那里回答你。",
    channels: "渠道",
    none: "没有可关联的渠道",
    noneHint: "你的智能体都还没有渠道。智能体的所有者可以添加。",
    linked: "已关联",
    as: (sender) => `身份：${sender}`,
    keptBy: (name) => `由 ${name} 设置`,
    link: "关联",
    linkTitle: (name) => `关联 ${name}`,
    ownHint:
      "此渠道由你设置，因此你在其中的私聊会使用你自己的工作区，包括记忆和你的密钥。任何持有渠道密钥的人都能冒充你。",
    apartHint: (keeper) =>
      `${keeper} 能读到经过此渠道的所有内容，也能在其中冒充你，因此你在此渠道使用单独的工作区。它接触不到你在控制台中的记忆、对话和密钥。`,
    getCode: "获取关联码",
    sendTitle: "请在聊天中发送这条消息",
    sendHint: "10 分钟内有效，只能使用一次。发送它的人会被当作你，请勿交给他人。",
    message: "要发送的消息",
    unlink: "取消关联",
    unlinkTitle: (name) => `取消关联 ${name}？`,
    unlinkOwnHint: "此渠道将无法再访问你的工作区。你的对话会保留。",
    unlinkApartHint: "你在此渠道的对话、记忆和文件将被清除。此操作无法撤销。",
  },
});
