import { usePersonal } from "@/api/session";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";

/** Whether to offer proposing a personal file or folder. Editors publish theirs without asking anyone. */
export function useMayPropose(path: string): boolean {
  const agent = useAgent();
  const alone = usePersonal();
  return (
    !alone &&
    hasLevel(agent, "run") &&
    !hasLevel(agent, "edit") &&
    /^(skills|subagents|knowledge)\//.test(path)
  );
}
