import { translations } from "@/i18n/translations";

/** Why a schedule did not do as planned, for its page and for notices. */
export const useReasonText = translations({
  en: {
    denied: (tool: string) =>
      `${tool}. If it only needed approval, use “Run now” on the schedule and choose “Always allow”.`,
    skipped: {
      missed: "Warren was not running at the time, or within an hour after.",
      overlapped: "The run before was still going.",
      restored: "Warren was restored from a backup, so this may already have run.",
    },
    paused: {
      failures: "It failed three times in a row. Put the cause right, and resume it.",
      no_access: "You could not use the agent when it was due. Resume it once you can.",
      token_ended: "The API token that it was saved with has ended. Resume it to run it as yourself.",
      chat_lost: "It may no longer post to its chat. Edit where it answers, and resume it.",
      reset: "Your password was reset. Check that you made this schedule as it is, and then resume it.",
    },
  },
  zh: {
    denied: (tool) => `${tool}。如果只是需要批准，请对该定时任务使用“立即运行”并选择“始终允许”。`,
    skipped: {
      missed: "当时及之后一小时内 Warren 未在运行。",
      overlapped: "上一次运行尚未结束。",
      restored: "Warren 已从备份恢复，这一次可能已经运行过。",
    },
    paused: {
      failures: "已连续失败三次。请排除原因后恢复。",
      no_access: "到期时你无法使用此智能体。恢复访问权限后可继续。",
      token_ended: "保存它时使用的 API 令牌已失效。恢复后将以你本人的身份运行。",
      chat_lost: "它已无法发送到原来的聊天。请修改结果的去向后恢复。",
      reset: "你的密码已被重置。请确认此定时任务的内容确为你本人所设，然后恢复。",
    },
  },
});
