import { useMutation } from "@tanstack/react-query";
import { Clock } from "lucide-react";
import { memo } from "react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { BatchBar } from "@/features/approvals/onDemand";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { ItemView } from "./ItemView";
import { cancelRun } from "./queries";
import { EditableMessage } from "./replace/EditableMessage";
import { RunEnd } from "./RunEnd";
import { ReportCard } from "./tasks/ReportCard";
import { useText } from "./text";
import { isUnfinished, outageOf, type Run, waitingIn } from "./transcript";

interface Props {
  run: Run;
  /** It is queued behind another run. */
  waiting: boolean;
  /** Nothing follows it, so it can be retried or regenerated. */
  last: boolean;
}

/** One message and all that the agent did about it. */
export const RunView = memo(function RunView({ run, waiting, last }: Props) {
  const text = useText();
  // One list, so that an item keeps its place and state when the journal replaces its preview.
  const items = [...run.items, ...run.preview];
  const { message } = run;
  const outage = outageOf(run);
  const approvals = waitingIn(run);
  return (
    <div id={run.id} className="grid scroll-mt-4 grid-cols-1 gap-5">
      {message &&
        !message.retryOf &&
        (message.report ? (
          <ReportCard report={message.report} answer={message.text} />
        ) : (
          <EditableMessage runId={run.id} seq={run.seq ?? 0} message={message} />
        ))}
      {waiting ? (
        <Queued runId={run.id} />
      ) : (
        <article aria-label={text.answer} className="grid grid-cols-1 gap-2.5">
          {items.map((item, index) => (
            <ItemView
              key={index}
              item={item}
              held={approvals.length > 0}
              output={
                item.kind === "tool" && item.call.id === run.output?.callId ? run.output.text : undefined
              }
              streaming={index >= run.items.length && (item.kind === "tool" || index === items.length - 1)}
            />
          ))}
          {approvals.length > 1 && <BatchBar runId={run.id} approvals={approvals} />}
          {approvals.length > 0 ? (
            <p role="status" className="text-[0.8125rem] text-muted">
              {text.awaiting}
            </p>
          ) : outage ? (
            <Callout tone="info" title={text.outage} detail={outage} />
          ) : isUnfinished(run) ? (
            <p className="flex h-8 items-center gap-2 text-muted">
              <span className="size-2.5 animate-pulse rounded-t-full bg-accent" />
              {run.status === "queued" ? text.starting : text.working}
            </p>
          ) : (
            <RunEnd run={run} last={last} />
          )}
        </article>
      )}
    </div>
  );
});

function Queued({ runId }: { runId: string }) {
  const text = useText();
  const cancel = useMutation({ mutationFn: cancelRun, onError: useErrorToast() });
  return (
    <p className="-mt-1 flex items-center justify-end gap-1.5 text-[0.8125rem] text-muted">
      <Clock />
      {text.queued}
      <Button small variant="ghost" busy={cancel.isPending} onClick={() => cancel.mutate(runId)}>
        {text.withdraw}
      </Button>
    </p>
  );
}
