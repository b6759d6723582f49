import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { ApiError } from "@/api/http";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Disclosure } from "@/components/Disclosure";
import { useAgent } from "@/features/agents/useAgent";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { FileChanges } from "@/features/history/FileChanges";
import { ProposeLesson } from "@/features/proposals/ProposeLesson";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { LessonTrial } from "./LessonTrial";
import { decide, diffQuery, moving, type Lesson, type Verdict } from "./queries";
import { useText } from "./text";
import { useFollow } from "./useFollow";

const verdicts: Record<string, Verdict[]> = {
  live: ["undo"],
  testing: ["reject"],
  waiting: ["reject", "approve"],
  rejected: ["approve"],
  undone: ["approve"],
};

function verdictsOn({ state, heldFor, outcome, testable }: Lesson): Verdict[] {
  const heldBack = outcome === "broke" || (state === "waiting" && heldFor === "checks");
  const usual = (lookUp(verdicts, state) ?? []).map((verdict) =>
    verdict === "approve" && heldBack ? "approveAnyway" : verdict,
  );
  return testable ? ["test", ...usual] : usual;
}

export function LessonCard({ lesson }: { lesson: Lesson }) {
  const text = useText();
  const format = useFormat();
  const agent = useAgent();
  const waiting = lesson.state === "waiting";
  const held = waiting || lesson.state === "testing";
  const [toggled, setOpen] = useState<boolean>();
  // Nobody should approve a skill without having been shown it.
  const open = toggled ?? (waiting && lesson.kind !== "memory");
  const [resultsOpen, setResultsOpen] = useState(false);
  useFollow(agent.id, lesson.id, moving(lesson), lesson);
  const diff = useInfiniteQuery({ ...diffQuery(agent.id, lesson), enabled: open });
  const action = useMutation({ mutationFn: (verdict: Verdict) => decide(agent.id, lesson.id, verdict) });
  const { error } = action;
  const builtOn = error instanceof ApiError && error.reason === "lesson_built_on";
  const labels = {
    ...text.verdicts,
    ...(lesson.outcome && { test: text.testAgain }),
    ...(!waiting && { approve: text.restore }),
  };
  const prospect = lookUp(text.outcomes, lesson.outcome) ?? (lesson.testable ? text.untested : undefined);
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
          {verdictsOn(lesson).map((verdict) => (
            <Button
              key={verdict}
              small
              variant={waiting && verdict === "approve" ? "primary" : "secondary"}
              busy={action.isPending && action.variables === verdict}
              disabled={action.isPending || (held && lesson.unfinished)}
              onClick={() => action.mutate(verdict)}
            >
              {labels[verdict]}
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
        {held && (
          <Callout
            tone="info"
            title={
              lesson.unfinished
                ? text.unfinished
                : waiting
                  ? (lookUp(text.holds, lesson.heldFor) ?? lesson.heldFor)
                  : text.testing
            }
            detail={waiting ? prospect : undefined}
          />
        )}
        {held && lesson.trialId && <LessonTrial key={lesson.trialId} trialId={lesson.trialId} />}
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
          {!held && lesson.trialId && (
            <Disclosure open={resultsOpen} onToggle={setResultsOpen} className="h-7 hover:text-ink">
              {text.results}
            </Disclosure>
          )}
          <time dateTime={lesson.createdAt}>{format.time(lesson.createdAt)}</time>
          {lesson.conversationId && (
            <Link to={`/agents/${agent.id}/chat/${lesson.conversationId}`} className="link">
              {text.from(lesson.conversationTitle)}
            </Link>
          )}
        </div>
        {!held && lesson.trialId && resultsOpen && <LessonTrial trialId={lesson.trialId} />}
      </div>
      {open && <FileChanges diff={diff} />}
    </li>
  );
}
