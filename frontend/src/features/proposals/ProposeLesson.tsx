import { useQuery } from "@tanstack/react-query";
import { useAgent } from "@/features/agents/useAgent";
import { skillsQuery, subagentsQuery } from "@/features/skills/queries";
import { ProposeButton } from "./ProposeButton";

/** Offers the skill or the subagent that a lesson is about, while that is the user's own. */
export function ProposeLesson({ lesson }: { lesson: { kind: string; name: string } }) {
  const { id } = useAgent();
  const isSkill = lesson.kind === "skill";
  const skills = useQuery({ ...skillsQuery(id), enabled: isSkill });
  const subagents = useQuery({ ...subagentsQuery(id), enabled: !isSkill });
  const stem = `${isSkill ? "skills" : "subagents"}/${lesson.name}`;
  const own = (isSkill ? skills.data : subagents.data)?.find(
    ({ mount, path }) => mount === "personal" && path.replace(/(\/SKILL)?\.md$/i, "") === stem,
  );
  return own && <ProposeButton path={isSkill ? stem : own.path} />;
}
