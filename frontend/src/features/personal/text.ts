import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    bar: "Folder",
    alsoReaches: (directories: string) => `Also reaches ${directories}`,
    wishes: (count: number) =>
      count === 1 ? "The folder asks for one permission." : `The folder asks for ${count} permissions.`,
    review: "Review",
    reviewTitle: "What the folder asks for",
    reviewHint:
      "These do nothing until you allow them. Then they act on this computer as you, with no sandbox. Allow only what you wrote, or have read.",
    kinds: {
      mode: "Use this permission mode",
      rule: "Make these calls without asking",
      program: "Start this program, as an MCP server",
    },
    allow: "Allow",
    problem: "The agent can’t run until this is put right",
    notices: "The folder needs a look",
    dismiss: "Dismiss",
  },
  zh: {
    bar: "文件夹",
    alsoReaches: (directories) => `还可访问 ${directories} 中的文件`,
    wishes: (count) => `此文件夹请求 ${count} 项权限。`,
    review: "查看",
    reviewTitle: "文件夹请求的权限",
    reviewHint:
      "在你允许之前，这些都不会生效。允许后，它们会以你的身份在这台电脑上执行，没有沙箱。请只允许你自己写的或已读过的内容。",
    kinds: {
      mode: "使用此权限模式",
      rule: "不经询问即可进行这些调用",
      program: "启动此程序，作为 MCP 服务器",
    },
    allow: "允许",
    problem: "解决此问题之前，智能体无法运行",
    notices: "请查看文件夹",
    dismiss: "关闭",
  },
});
