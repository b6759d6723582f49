import { Callout } from "@/components/Callout";
import type { Trial } from "./queries";
import { useText } from "./text";

/** What a trial came to, in counts alone, so it suits anyone who may see the trial. */
export function Summary({ trial }: { trial: Pick<Trial, "status" | "problem" | "compared" | "counts"> }) {
  const text = useText();
  const { checks, passed, failed, broke, mended, noisy, undecided, invalid, pending } = trial.counts;
  if (trial.problem) return <Callout tone="warning" title={text.couldNotRun} detail={trial.problem} />;
  if (trial.status === "running" || pending > 0 || checks === 0) return null;
  const untested = undecided + invalid > 0;
  const facts = [
    trial.compared && text.passedOf(passed, checks),
    mended > 0 && text.mendedCount(mended),
    noisy > 0 && text.noisyCount(noisy),
    undecided > 0 && text.undecidedCount(undecided),
    invalid > 0 && text.invalidCount(invalid),
    trial.status === "cancelled" && text.cancelled,
  ];
  const compared = broke > 0 ? text.brokeCount(broke) : untested ? text.notAllRun : text.nothingBroke;
  return (
    <Callout
      tone={(trial.compared ? broke : failed) > 0 ? "danger" : untested ? "warning" : "success"}
      title={trial.compared ? compared : text.passedOf(passed, checks)}
      detail={facts.filter(Boolean).join(" · ")}
    />
  );
}
