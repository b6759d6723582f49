import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    notices: "Notices",
    hint: "What happened while you were not watching, in the last 30 days.",
    none: "No notices",
    unseen: "New",
    seeAll: "Mark all as read",
    kinds: {
      feedback_attached: (name: string) => `“${name}” has new feedback`,
      schedule_answered: (name: string) => `“${name}” has an answer for you`,
      schedule_denied: (name: string) => `“${name}” was denied a call`,
      schedule_failed: (name: string) => `“${name}” failed`,
      schedule_missed: (name: string) => `“${name}” skipped a time`,
      schedule_paused: (name: string) => `“${name}” has been paused`,
      lesson_waiting: (name: string) => `A lesson about ${name ? `“${name}”` : "you"} waits for your review`,
    },
  },
  zh: {
    notices: "提醒",
    hint: "最近 30 天内你不在场时发生的事。",
    none: "没有提醒",
    unseen: "新",
    seeAll: "全部标为已读",
    kinds: {
      feedback_attached: (name) => `“${name}”收到了新反馈`,
      schedule_answered: (name) => `“${name}”已有结果`,
      schedule_denied: (name) => `“${name}”有调用被拒绝`,
      schedule_failed: (name) => `“${name}”运行失败`,
      schedule_missed: (name) => `“${name}”跳过了一次运行`,
      schedule_paused: (name) => `“${name}”已暂停`,
      lesson_waiting: (name) => `关于${name ? `“${name}”` : "你"}的学习内容待你审核`,
    },
  },
});
