import { ArrowDown } from "lucide-react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { ApprovalCards } from "@/features/approvals/onDemand";
import { useSubagentApprovals } from "@/features/approvals/useSubagentApprovals";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { RunView } from "./RunView";
import { useText } from "./text";
import { asStopped, isUnfinished, waitingIn, type Transcript } from "./transcript";
import { useLiveUpdates } from "./useLiveUpdates";
import { useRunWindow } from "./useRunWindow";
import { Welcome } from "./Welcome";

export function Messages({ conversationId, transcript }: { conversationId: string; transcript: Transcript }) {
  const text = useText();
  const agent = useAgent();
  const lost = isLost(agent);
  // Losing an agent stops its runs, but closes the stream that would say so.
  const runs = lost ? transcript.runs.map(asStopped) : transcript.runs;
  const { olderToken } = transcript;
  const { connected, refusal } = useLiveUpdates(agent, conversationId);
  const mayHaveTasks = olderToken !== "" || transcript.events.some(({ taskStarted }) => taskStarted);
  const asked = useSubagentApprovals(conversationId, mayHaveTasks);
  const { scrollerRef, contentRef, ...view } = useRunWindow(conversationId, runs, olderToken);
  const active = runs.find(isUnfinished);
  return (
    <>
      <div
        ref={scrollerRef}
        role="log"
        aria-label={text.messages}
        aria-busy={active !== undefined && waitingIn(active).length + asked.length === 0}
        tabIndex={0}
        className="relative flex-1 overflow-y-auto -outline-offset-2"
      >
        <div ref={contentRef} className="mx-auto grid max-w-3xl grid-cols-1 gap-5 px-4 py-6 md:px-7">
          {view.hasEarlier && (
            <Button small className="justify-self-center" busy={view.loading} onClick={view.showEarlier}>
              {text.showEarlier}
            </Button>
          )}
          {runs.length === 0 && !lost && <Welcome />}
          {view.shown.map((run) => (
            <RunView
              key={run.id}
              run={run}
              waiting={run !== active && isUnfinished(run)}
              last={run === runs.at(-1) && !active && !lost}
            />
          ))}
          {view.hasLater && (
            <Button small className="mb-8 justify-self-center" onClick={view.showLater}>
              {text.showLater}
            </Button>
          )}
          {asked.length > 0 && <ApprovalCards approvals={asked} />}
          {!connected && <Callout tone="info" title={text.reconnecting} />}
          <ErrorNotice error={refusal} />
        </div>
      </div>
      {view.away && (
        <Button
          small
          icon={ArrowDown}
          className="absolute bottom-3 self-center shadow-md"
          onClick={view.showLatest}
        >
          {text.jumpToLatest}
        </Button>
      )}
    </>
  );
}
