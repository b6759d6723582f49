import { useMutation, useQuery } from "@tanstack/react-query";
import { RotateCcw } from "lucide-react";
import { lazy, Suspense } from "react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { CopyButton } from "@/components/CopyButton";
import { Fallback } from "@/components/Fallback";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { modelsQuery } from "@/features/models/queries";
import { lookUp } from "@/i18n/translations";
import { useOutcomeText } from "./outcomeText";
import { retryRun } from "./queries";
import { Regenerate } from "./replace/Regenerate";
import { useText } from "./text";
import type { Run } from "./transcript";
import { useChosenModel } from "./useChosenModel";

const Thumbs = lazy(async () => ({ default: (await import("@/features/feedback/Thumbs")).Thumbs }));
const CaptureButton = lazy(async () => ({
  default: (await import("@/features/checks/CaptureButton")).CaptureButton,
}));

/** How a run ended, and what can be done next. */
export function RunEnd({ run, last }: { run: Run; last: boolean }) {
  const text = useText();
  const outcomes = useOutcomeText();
  const edits = hasLevel(useAgent(), "edit");
  const failures = { ...outcomes.failures, ...(!edits && outcomes.failuresBelowEdit) };
  const model = useQuery(modelsQuery).data?.find(({ id }) => id === run.modelId);
  const retry = last && <Retry runId={run.id} />;

  if (run.status === "failed") {
    return (
      <Callout
        tone={last ? "danger" : "info"}
        title={lookUp(failures, run.failure?.reason ?? "") ?? failures.internal}
        detail={run.failure?.reason === "approval_expired" ? undefined : run.failure?.message}
      >
        {retry}
      </Callout>
    );
  }
  const answer = run.items.flatMap((item) => (item.kind === "text" ? [item.text] : [])).join("\n\n");
  const answeredHere = run.status === "completed" && !run.message?.imported;
  return (
    <div className="flex min-h-8 items-center gap-2 text-xs text-muted">
      {answer && <CopyButton value={answer} className="-mr-1 -ml-2" />}
      {last && answeredHere && !run.message?.report && <Regenerate runId={run.id} />}
      {/* Nobody asked for them, so the chat goes on if their code can't be fetched. */}
      <Fallback to={null}>
        <Suspense>{answeredHere && <Thumbs runId={run.id} />}</Suspense>
        <Suspense>{answeredHere && edits && <CaptureButton origin={{ runId: run.id }} />}</Suspense>
      </Fallback>
      {model && <span className="truncate">{model.name}</span>}
      {run.status === "cancelled" && (
        <>
          <span className="shrink-0 font-medium text-ink">{text.stopped}</span>
          {retry}
        </>
      )}
    </div>
  );
}

function Retry({ runId }: { runId: string }) {
  const text = useText();
  const modelId = useChosenModel();
  const retry = useMutation({
    mutationFn: () => retryRun(runId, modelId),
    onError: useErrorToast(),
  });
  return (
    <Button small icon={RotateCcw} busy={retry.isPending || retry.isSuccess} onClick={() => retry.mutate()}>
      {text.retry}
    </Button>
  );
}
