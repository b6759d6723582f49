import { Rows } from "@/components/Row";
import { CheckRow, type Labels } from "./CheckRow";
import type { Source, Trial } from "./queries";
import { Summary } from "./Summary";
import { useText } from "./text";
import { useEffortText } from "./useEffortText";

interface Props {
  trial: Trial;
  labels: Required<Labels>;
  /** Needed only for a preview, which has no id to find its runs by. */
  source?: Source;
}

/** A trial's baseline beside its candidate, with what broke first. Of a concealed trial it shows the counts. */
export function Comparison({ trial, labels: given, source = { trialId: trial.id } }: Props) {
  const text = useText();
  if (trial.concealed || trial.checks.length === 0) return <Summary trial={trial} />;
  const labels = trial.compared ? given : { candidate: given.candidate };
  const checks = trial.checks.toSorted((a, b) => Number(b.change === "broke") - Number(a.change === "broke"));
  return (
    <>
      <Summary trial={trial} />
      <dl className="grid auto-cols-fr gap-2 sm:grid-flow-col">
        {trial.compared && <Totals label={given.baseline} side="baseline" trial={trial} />}
        <Totals label={given.candidate} side="candidate" trial={trial} />
      </dl>
      <div
        aria-hidden
        className="-mb-2 hidden justify-end gap-2 pr-3 text-xs text-muted *:w-24 *:truncate sm:flex"
      >
        {trial.compared && <span>{given.baseline}</span>}
        <span>{given.candidate}</span>
      </div>
      <Rows label={text.results}>
        {checks.map((check) => (
          <CheckRow key={check.path} check={check} labels={labels} source={source} />
        ))}
      </Rows>
    </>
  );
}

function Totals({ label, side, trial }: { label: string; side: "baseline" | "candidate"; trial: Trial }) {
  const text = useText();
  const effort = useEffortText(trial.currency);
  const totals = trial[side];
  const unrun = trial.checks.filter((check) => check[side].verdict === "pending").length;
  return (
    <div className="card px-3 py-2 text-[0.8125rem] wrap-anywhere">
      <dt className="font-medium">
        {label} <span className="font-normal text-muted">· {totals.model}</span>
      </dt>
      <dd>{unrun > 0 ? text.unrunCount(unrun) : text.passedOf(totals.passed, trial.counts.checks)}</dd>
      {unrun === 0 && <dd className="text-muted">{effort(totals)}</dd>}
    </div>
  );
}
