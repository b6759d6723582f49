import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    edit: "Edit this message",
    newText: "Edited message",
    editHint: "Sending sets aside the answer and all that follows it.",
    resend: "Send again",
    regenerate: "Regenerate",
    effects: "What the agent did stays done",
    effectsHint: "The messages are set aside, but nothing is undone.",
    files: "These files keep their changes. You can undo those under History in the workspace.",
    tools:
      "It also used these tools. It is told so, and needs your approval to make the very same call again.",
    more: (count: number) => `and ${count} more`,
    goOn: "Go on",
    earlier: "Earlier version",
    earlierHint: "The agent no longer sees this, and it is in no search or export.",
    older: "Older",
    newer: "Newer",
  },
  zh: {
    edit: "编辑这条消息",
    newText: "编辑后的消息",
    editHint: "发送后，原来的回答及其后的所有内容将被搁置。",
    resend: "重新发送",
    regenerate: "重新生成",
    effects: "智能体已做的事不会撤销",
    effectsHint: "这些消息将被搁置，但不会撤销任何操作。",
    files: "以下文件的修改会保留，可在工作区的“历史”中撤销。",
    tools: "它还使用过以下工具。它会得知这一点，再次进行完全相同的调用前需要你的批准。",
    more: (count) => `另有 ${count} 个`,
    goOn: "继续",
    earlier: "较早的版本",
    earlierHint: "智能体不再看到这些内容，搜索和导出也不包含它们。",
    older: "更早",
    newer: "更新",
  },
});
