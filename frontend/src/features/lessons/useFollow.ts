import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { lessonQuery, refreshLessons, type Lesson } from "./queries";

const standing = (lesson?: Lesson) =>
  lesson && [lesson.state, lesson.outcome, lesson.trialId, lesson.unfinished].join();

/**
 * Returns a lesson as it is now. No event tells when it moves on, so this refreshes the lists, the files and the
 * notices when it differs from `listed`, or else from its last reading. A list is not polled: it reads the files of all.
 */
export function useFollow(agentId: string, lessonId: string, enabled: boolean, listed?: Lesson) {
  const { data: lesson } = useQuery({ ...lessonQuery(agentId, lessonId), enabled });
  const [now, shown] = [standing(lesson), standing(listed)];
  const last = useRef(now);
  useEffect(() => {
    const before = shown ?? last.current;
    last.current = now;
    if (enabled && before && now && now !== before) void refreshLessons(agentId);
  }, [agentId, enabled, now, shown]);
  return lesson;
}
