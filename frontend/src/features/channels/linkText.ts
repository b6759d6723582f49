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
    keeperHint: (keeper: string) =>
      `${keeper} can read all that passes through this channel, and pose as you there.`,
    publicHint:
      "Everything there is seen by others, so your memory, files and secrets are never used. Linking lets you talk to the agent.",
    senderName: (vendor: string) => `Your user name on ${vendor}`,
    workspace: "In direct messages",
    workspaces: (keeper: string) => ({
      apart: {
        label: "Keep a separate workspace",
        hint: `It starts empty. Your memory, files and secrets in the console stay out of ${keeper}’s reach.`,
      },
      own: {
        label: "Act as myself",
        hint: `With your own access to this agent, memory and files. By posing as you, ${keeper} could read and change those, read your conversations with it, use your secrets and connections, approve calls and spend your budget. Group chats never use them.`,
      },
    }),
    inOwn: "Your own workspace",
    inApart: "A separate workspace",
    sendPublicHint: "It works once, for 10 minutes, and only from that user.",
    unlinkPublicHint: "The agent no longer knows you there.",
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
    keeperHint: (keeper) => `${keeper} 能读到经过此渠道的所有内容，也能在其中冒充你。`,
    publicHint: "那里的内容他人都能看到，因此不会使用你的记忆、文件和密钥。关联后即可与智能体对话。",
    senderName: (vendor) => `你在 ${vendor} 的用户名`,
    workspace: "私聊时",
    workspaces: (keeper) => ({
      apart: {
        label: "使用单独的工作区",
        hint: `从空白开始。${keeper} 接触不到你在控制台中的记忆、文件和密钥。`,
      },
      own: {
        label: "以我本人的身份",
        hint: `使用你对此智能体的权限、记忆和文件。${keeper} 若冒充你，就能读取和修改这些内容、读取你与它的对话、使用你的密钥和连接、批准调用并消耗你的预算。群聊中始终不会使用它们。`,
      },
    }),
    inOwn: "你自己的工作区",
    inApart: "单独的工作区",
    sendPublicHint: "10 分钟内有效，只能使用一次，且仅限该用户发送。",
    unlinkPublicHint: "智能体将不再在那里识别你的身份。",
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
