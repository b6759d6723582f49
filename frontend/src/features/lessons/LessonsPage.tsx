import { useInfiniteQuery } from "@tanstack/react-query";
import { Sprout } from "lucide-react";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { StateFilter, useStateFilter } from "@/components/StateFilter";
import { useAgent } from "@/features/agents/useAgent";
import { LoadedList } from "@/features/requests/LoadedList";
import { LessonCard } from "./LessonCard";
import { lessonsQuery } from "./queries";
import { useText } from "./text";

export function LessonsPage() {
  const text = useText();
  const agent = useAgent();
  const state = useStateFilter();
  const query = useInfiniteQuery(lessonsQuery(agent.id, state));
  return (
    <Page
      title={text.title}
      description={text.hint(agent.name)}
      action={<StateFilter states={text.states} />}
    >
      <LoadedList query={query} empty={<Empty icon={Sprout} title={text.none} hint={text.noneHint} />}>
        {(lessons) => (
          <ul aria-label={text.title} className="grid grid-cols-1 gap-3">
            {lessons.map((lesson) => (
              <LessonCard key={lesson.id} lesson={lesson} />
            ))}
          </ul>
        )}
      </LoadedList>
    </Page>
  );
}
