import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    title: "Command palette",
    field: "Find a page, agent, chat or action",
    results: "Results",
    found: (count: number) => (count === 1 ? "1 result" : `${count} results`),
    none: "Nothing has those words. Try fewer.",
    keys: "↑ ↓ to choose · Enter to go · Esc to close",
    agent: "Agent",
    action: "Action",
    inMessages: "In its messages",
    themes: { light: "Use the light theme", dark: "Use the dark theme", system: "Use the system’s theme" },
  },
  zh: {
    title: "命令面板",
    field: "查找页面、智能体、对话或操作",
    results: "结果",
    found: (count) => `${count} 个结果`,
    none: "没有匹配的内容，请减少关键词再试。",
    keys: "↑ ↓ 选择 · Enter 前往 · Esc 关闭",
    agent: "智能体",
    action: "操作",
    inMessages: "消息内容匹配",
    themes: { light: "使用浅色主题", dark: "使用深色主题", system: "主题跟随系统" },
  },
});
