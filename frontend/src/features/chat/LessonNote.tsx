import { Link } from "react-router";
import type { Learned } from "@/api/types";
import { useAgent } from "@/features/agents/useAgent";
import { useFollow } from "@/features/lessons/useFollow";
import { lookUp, translations } from "@/i18n/translations";

const useText = translations({
  en: {
    states: {
      live: "Learned:",
      waiting: "Held for your review:",
      testing: "Being tested:",
      rejected: "Rejected:",
      undone: "Undone:",
    },
    kinds: { memory: "a change to memory", skill: "the skill", subagent: "the subagent" },
  },
  zh: {
    states: {
      live: "已学习：",
      waiting: "留待你审核：",
      testing: "测试中：",
      rejected: "已拒绝：",
      undone: "已撤销：",
    },
    kinds: { memory: "记忆的修改", skill: "技能", subagent: "子智能体" },
  },
});

export function LessonNote({ lesson }: { lesson: Learned }) {
  const text = useText();
  const agentId = useAgent().id;
  // The journal has the state that a lesson began in. One that was held has more to come.
  const { state } = useFollow(agentId, lesson.lessonId, lesson.state !== "live") ?? lesson;
  return (
    <p className="text-[0.8125rem] wrap-anywhere text-muted">
      {lookUp(text.states, state)}{" "}
      <Link to={`/agents/${agentId}/lessons`} className="link">
        {lookUp(text.kinds, lesson.kind)} {lesson.name}
      </Link>
    </p>
  );
}
