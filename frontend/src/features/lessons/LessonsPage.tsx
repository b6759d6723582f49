import { useInfiniteQuery } from "@tanstack/react-query";
import { Sprout } from "lucide-react";
import { useSearchParams } from "react-router";
import { Empty } from "@/components/Empty";
import { SelectField } from "@/components/Field";
import { Options } from "@/components/Options";
import { Page } from "@/components/Page";
import { ShowMore } from "@/components/ShowMore";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { LessonCard } from "./LessonCard";
import { lessonsQuery } from "./queries";
import { useText } from "./text";

export function LessonsPage() {
  const text = useText();
  const agent = useAgent();
  const [search, setSearch] = useSearchParams();
  const state = search.get("state") ?? "";
  const query = useInfiniteQuery(lessonsQuery(agent.id, state));
  return (
    <Page
      title={text.title}
      description={text.hint(agent.name)}
      action={
        <SelectField
          label={text.show}
          value={state}
          onChange={({ target }) => setSearch({ state: target.value })}
        >
          <Options names={{ "": text.all, ...text.states }} />
        </SelectField>
      }
    >
      <Loaded query={query}>
        {(lessons) =>
          lessons.length === 0 ? (
            <Empty icon={Sprout} title={text.none} />
          ) : (
            <ul aria-label={text.title} className="grid grid-cols-1 gap-3">
              {lessons.map((lesson) => (
                <LessonCard key={lesson.id} lesson={lesson} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </Page>
  );
}
