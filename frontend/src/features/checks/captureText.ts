import { translations } from "@/i18n/translations";

export const useCaptureText = translations({
  en: {
    make: "Make a check",
    hint: "Nothing is saved until you create it. All that it will hold is below.",
    readers: "Others will be able to read this",
    readersHint:
      "The other editors at once, and anyone who may fork the agent once you publish. Remove whatever is private.",
    outlives: "It stays in the check even if its sender withdraws the feedback.",
    masked: "What looked like a credential is now ***. Others may be left, so look.",
    leftOut: "Left out",
    omissions: {
      message_end: () => "The end of the message, which is too long.",
      earlier_turns: () => "The oldest turns, for which there is no room.",
      answer: (tool: string) => `An answer of ${tool}, for which there is no room.`,
      other_answers: (tool: string) => `All but the last answer to a call of ${tool} that was repeated.`,
      file: (path: string) => `${path}, which a check can’t hold.`,
      more_files: () => "More files than a check can hold.",
      erased_file: (path: string) => `${path}, which is no longer kept.`,
      credential_file: (path: string) => `${path}, which seems to hold a credential.`,
      conversations: () => "Your other conversations, which the agent looked into.",
      context: () => "Earlier turns, files and tools’ answers, which attached feedback never has.",
    },
    created: "The check is in the draft",
  },
  zh: {
    make: "生成检查",
    hint: "点击创建之前不会保存任何内容。它将包含的全部内容都在下方。",
    readers: "其他人将能读到这些内容",
    readersHint: "其他编辑者立即可见；发布后，可以复刻该智能体的人也可见。请删除私密内容。",
    outlives: "即使发送者撤回反馈，这些内容仍会留在检查中。",
    masked: "疑似凭据的内容已替换为 ***。可能仍有遗漏，请检查。",
    leftOut: "未包含的内容",
    omissions: {
      message_end: () => "消息过长，结尾已省略。",
      earlier_turns: () => "最早的几轮对话，空间不足。",
      answer: (tool) => `${tool} 的一个回答，空间不足。`,
      other_answers: (tool) => `${tool} 的同一调用有多个回答，只保留了最后一个。`,
      file: (path) => `${path}，检查无法容纳。`,
      more_files: () => "超出检查上限的其他文件。",
      erased_file: (path) => `${path}，已不再保留。`,
      credential_file: (path) => `${path}，似乎含有凭据。`,
      conversations: () => "智能体查阅过的你的其他对话。",
      context: () => "之前的对话、文件和工具的回答：反馈从不附带这些内容。",
    },
    created: "检查已加入草稿",
  },
});
