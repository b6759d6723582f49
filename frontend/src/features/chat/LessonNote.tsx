import { Link } from "react-router";
import type { Learned } from "@/api/types";
import { useAgent } from "@/features/agents/useAgent";
import { lookUp, translations } from "@/i18n/translations";

const useText = translations({
  en: {
    states: { live: "Learned:", waiting: "Held for your review:", testing: "Being tested:" },
    kinds: { memory: "a change to memory", skill: "the skill", subagent: "the subagent" },
  },
  zh: {
    states: { live: "已学习：", waiting: "留待你审核：", testing: "测试中：" },
    kinds: { memory: "记忆的修改", skill: "技能", subagent: "子智能体" },
  },
});

export function LessonNote({ lesson }: { lesson: Learned }) {
  const text = useText();
  return (
    <p className="text-[0.8125rem] wrap-anywhere text-muted">
      {lookUp(text.states, lesson.state)}{" "}
      <Link to={`/agents/${useAgent().id}/lessons`} className="link">
        {lookUp(text.kinds, lesson.kind)} {lesson.name}
      </Link>
    </p>
  );
}
