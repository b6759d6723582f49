import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { ApiError } from "@/api/http";
import type { Received, Schemas } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Disclosure } from "@/components/Disclosure";
import { useAgent } from "@/features/agents/useAgent";
import { ErrorNotice } from "@/features/feedback/ErrorNotice";
import { FileChanges } from "@/features/history/FileChanges";
import { ProposeLesson } from "@/features/proposals/ProposeLesson";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { decide, diffQuery, type Verdict } from "./queries";
import { useText } from "./text";

const verdicts: Record<string, Verdict[]> = {
  live: ["undo"],
  waiting: ["reject", "approve"],
  rejected: ["approve"],
  undone: ["approve"],
};

export function LessonCard({ lesson }: { lesson: Received<Schemas["Lesson"]> }) {
  const text = useText();
  const format = useFormat();
  const agent = useAgent();
  const waiting = lesson.state === "waiting";
  // Nobody should approve a skill without having been shown it.
  const [open, setOpen] = useState(waiting && lesson.kind !== "memory");
  const diff = useInfiniteQuery({ ...diffQuery(agent.id, lesson.id), enabled: open });
  const action = useMutation({ mutationFn: (verdict: Verdict) => decide(agent.id, lesson.id, verdict) });
  const { error } = action;
  const builtOn = error instanceof ApiError && error.reason === "lesson_built_on";
  return (
    <li className="overflow-hidden card">
      <div className="grid grid-cols-1 gap-2 px-4 py-3 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="font-semibold">
            {lookUp(text.kinds, lesson.kind)} {lesson.name}
          </h2>
          {lesson.name && <Badge>{lookUp(text.changes, lesson.change) ?? lesson.change}</Badge>}
          <Badge accent={waiting}>{lookUp(text.states, lesson.state) ?? lesson.state}</Badge>
          <span className="flex-1" />
          {lesson.state === "live" && lesson.name && <ProposeLesson lesson={lesson} />}
          {lookUp(verdicts, lesson.state)?.map((verdict) => (
            <Button
              key={verdict}
              small
              variant={waiting && verdict === "approve" ? "primary" : "secondary"}
              disabled={action.isPending || (waiting && lesson.unfinished)}
              onClick={() => action.mutate(verdict)}
            >
              {verdict === "approve" && !waiting ? text.restore : text.verdicts[verdict]}
            </Button>
          ))}
        </div>
        {lesson.remembered.map((fact) => (
          <p key={fact} className="border-l-2 border-accent pl-3">
            {fact}
          </p>
        ))}
        {lesson.forgotten.map((fact) => (
          <del key={fact} className="border-l-2 pl-3 text-muted">
            {fact}
          </del>
        ))}
        <p className="text-muted">{lesson.reason || (lookUp(text.causes, lesson.cause) ?? text.noReason)}</p>
        {waiting && (
          <Callout
            tone="info"
            title={
              lesson.unfinished ? text.unfinished : (lookUp(text.holds, lesson.heldFor) ?? lesson.heldFor)
            }
          />
        )}
        {builtOn ? (
          <Callout tone="warning" title={text.builtOn}>
            <Button small onClick={() => action.mutate("undoWithLater")}>
              {text.verdicts.undoWithLater}
            </Button>
          </Callout>
        ) : (
          <ErrorNotice error={error} />
        )}
        <div className="flex flex-wrap items-center gap-x-3 text-[0.8125rem] text-muted">
          <Disclosure open={open} onToggle={setOpen} className="h-7 hover:text-ink">
            {text.diff}
          </Disclosure>
          <time dateTime={lesson.createdAt}>{format.time(lesson.createdAt)}</time>
          {lesson.conversationId && (
            <Link to={`/agents/${agent.id}/chat/${lesson.conversationId}`} className="link">
              {text.from(lesson.conversationTitle)}
            </Link>
          )}
        </div>
      </div>
      {open && <FileChanges diff={diff} />}
    </li>
  );
}
