import { useMutation, useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Comparison } from "@/features/checks/Comparison";
import { checksQuery, resultsQuery } from "@/features/checks/queries";
import { Summary } from "@/features/checks/Summary";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { type Details, runChecks } from "./queries";
import { useText } from "./text";

/** An editor gets the trial in full, and its author the counts. */
export function ProposalChecks({ details, reviews }: { details: Details; reviews: boolean }) {
  const text = useText();
  const { proposal, trialId, trialStatus: status, trialCounts: counts, trialStale } = details;
  const checks = useQuery({ ...checksQuery(proposal.agentId), enabled: reviews });
  const run = useMutation({ mutationFn: () => runChecks(proposal) });
  const noChecks = checks.data?.length === 0;
  const due =
    reviews &&
    !noChecks &&
    (trialStale || (status !== "running" && (status !== "completed" || counts.undecided > 0)));
  return (
    <>
      {status === "running" && <Callout tone="info" title={text.running} />}
      {reviews && noChecks && <p className="text-muted">{text.noChecks}</p>}
      {due && (
        <Callout tone={trialStale ? "warning" : "info"} title={trialStale ? text.stale : text.untried}>
          <Button small icon={Play} busy={run.isPending} onClick={() => run.mutate()}>
            {status ? text.runAgain : text.run}
          </Button>
        </Callout>
      )}
      <ErrorNotice error={run.error} />
      {trialId ? (
        <Results trialId={trialId} />
      ) : (
        <Summary trial={{ status, counts, compared: true, problem: "" }} />
      )}
    </>
  );
}

function Results({ trialId }: { trialId: string }) {
  const { labels } = useText();
  return (
    <Loaded query={useQuery(resultsQuery({ trialId }))}>
      {(trial) => <Comparison trial={trial} labels={labels} />}
    </Loaded>
  );
}
