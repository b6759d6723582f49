import { useMutation, useQuery } from "@tanstack/react-query";
import { Button } from "@/components/Button";
import { Comparison } from "@/features/checks/Comparison";
import { cancelTrial, resultsQuery } from "@/features/checks/queries";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useText } from "./text";

/** The agent's checks without a lesson and with it, as far as they have got. */
export function LessonTrial({ trialId }: { trialId: string }) {
  const text = useText();
  const { data: trial, error } = useQuery(resultsQuery({ trialId }));
  const stop = useMutation({ mutationFn: () => cancelTrial(trialId) });
  const { attempts = 0, pending = 0 } = trial?.counts ?? {};
  return (
    <section aria-label={text.results} className="grid min-w-0 grid-cols-1 gap-3">
      {trial?.status === "running" && (
        <div className="flex items-center gap-3 text-[0.8125rem] text-muted">
          <Button small disabled={!stop.isIdle} onClick={() => stop.mutate()}>
            {text.stop}
          </Button>
          {attempts > 0 && (
            <span className="tabular-nums">{text.progress(attempts - pending, attempts)}</span>
          )}
        </div>
      )}
      {trial && <Comparison trial={trial} labels={text.sides} />}
      {trial?.concealed && trial.counts.broke > 0 && (
        <p className="text-[0.8125rem] text-muted">{text.concealed}</p>
      )}
      <ErrorNotice error={stop.error ?? error} />
    </section>
  );
}
