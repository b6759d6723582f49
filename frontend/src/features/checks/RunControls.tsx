import { Play, RotateCw } from "lucide-react";
import { Button } from "@/components/Button";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useText } from "./text";
import type { Trying } from "./useTrial";

/** Runs what is not cached, or with nothing left, all of it again. While that goes on, it shows how far it is. */
export function RunControls({ trying }: { trying: Trying }) {
  const text = useText();
  const { preview, trial, running } = trying;
  const missing = preview.data?.counts.pending;
  const { attempts = 0, pending = 0 } = trial?.status === "running" ? trial.counts : {};
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 text-[0.8125rem] text-muted">
        {running ? (
          <>
            <Button small onClick={trying.cancel} disabled={trial?.status !== "running"}>
              {text.stop}
            </Button>
            <div
              role="progressbar"
              aria-label={text.progress}
              aria-valuenow={attempts - pending}
              aria-valuemax={attempts}
              className="h-1.5 min-w-24 flex-1 overflow-hidden rounded-full bg-hover"
            >
              <div
                className="h-full bg-accent transition-[width]"
                style={{ width: `${(100 * (attempts - pending)) / Math.max(attempts, 1)}%` }}
              />
            </div>
            <span className="tabular-nums">{text.runsDone(attempts - pending, attempts)}</span>
          </>
        ) : (
          <>
            <Button
              small
              icon={missing === 0 ? RotateCw : Play}
              disabled={!preview.data?.counts.attempts}
              onClick={() => trying.start({ fresh: missing === 0 })}
            >
              {missing === 0 ? text.runAgain : text.runAll}
            </Button>
            {preview.data && (
              <span>
                {text.runsToPay(missing === 0 ? preview.data.counts.attempts : preview.data.counts.pending)}
              </span>
            )}
          </>
        )}
      </div>
      <ErrorNotice error={trying.error ?? preview.error} />
    </>
  );
}
