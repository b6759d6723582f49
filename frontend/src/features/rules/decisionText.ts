import { translations } from "@/i18n/translations";

/** The words for how a call is judged. */
export const useDecisionText = translations({
  en: {
    behaviors: { allow: "Allow", ask: "Ask", deny: "Deny" },
    risks: { low: "Low risk", medium: "Medium risk", high: "High risk" },
    sources: {
      organisation: "A rule of the organisation",
      agent: "A rule of the agent",
      user: "A rule of yours",
      conversation: "A rule of this conversation",
      schedule: "A rule of the schedule",
      temporary: "A temporary conversation, which learns nothing,",
    },
    byRule: {
      allow: (source: string) => `${source} allows this.`,
      ask: (source: string) => `${source} asks first.`,
      deny: (source: string) => `${source} denies this.`,
    },
    mayMatch: (source: string) => `${source} may apply, which can’t be told before it runs.`,
    byMode: { allow: "The mode allows this.", ask: "No rule allows this, so the mode asks first." },
    part: "The part in question:",
    byUser: { allow: "You allowed this.", deny: "You denied this." },
    reasons: {
      explore: "Explore mode denies whatever changes anything.",
      planning: "The agent is planning, and changes nothing until you approve its plan.",
      confirm: "The agent goes on only if you agree, whatever the rules and the mode.",
      subagent_limit: "The subagent’s definition, or that of one above it, does not allow this.",
      checks: "An agent can’t change the checks that it is tested by.",
      protected_path: "This is a protected file, which always needs approval.",
      may_repeat:
        "This may have had its effect already, before an interruption, a restore or an edit of the conversation.",
      unparsed_command: "Warren can’t tell what this command would run.",
      consent: "This sends data out of Warren, which needs your consent.",
      shares:
        "Other people could read what this writes, in a draft that has other editors or a sandbox that people share, so it needs your consent.",
      dont_ask: "This would need approval, and the mode is never to ask.",
      unattended: "This would need approval, and nobody was there to ask.",
    },
  },
  zh: {
    behaviors: { allow: "允许", ask: "询问", deny: "拒绝" },
    risks: { low: "低风险", medium: "中风险", high: "高风险" },
    sources: {
      organisation: "组织的规则",
      agent: "智能体的规则",
      user: "你的规则",
      conversation: "此对话的规则",
      schedule: "定时任务的规则",
      temporary: "临时对话不会学习，因此",
    },
    byRule: {
      allow: (source) => `${source}允许此调用。`,
      ask: (source) => `${source}要求先询问。`,
      deny: (source) => `${source}拒绝此调用。`,
    },
    mayMatch: (source) => `${source}可能适用，但在运行前无法确定。`,
    byMode: { allow: "当前模式允许此调用。", ask: "没有规则允许此调用，因此按当前模式先询问。" },
    part: "涉及的部分：",
    byUser: { allow: "你允许了此调用。", deny: "你拒绝了此调用。" },
    reasons: {
      explore: "探索模式会拒绝一切有改动的调用。",
      planning: "智能体正在规划，在你批准计划之前不会做任何改动。",
      confirm: "无论规则和模式如何，智能体都要得到你的同意才会继续。",
      subagent_limit: "此子智能体或其上级的定义不允许此调用。",
      checks: "智能体不能修改用来测试它的检查。",
      protected_path: "这是受保护的文件，每次都需要批准。",
      may_repeat: "此调用可能在中断、从备份恢复或编辑对话之前已经生效。",
      unparsed_command: "Warren 无法判断这条命令会执行什么。",
      consent: "此调用会把数据发送到 Warren 之外，需要你同意。",
      shares: "此调用写入的内容可能被其他人看到（草稿有其他编辑者，或沙箱由多人共用），需要你同意。",
      dont_ask: "此调用需要批准，而当前模式从不询问。",
      unattended: "此调用需要批准，但当时无人值守。",
    },
  },
});
