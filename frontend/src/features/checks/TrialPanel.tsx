import { useQuery } from "@tanstack/react-query";
import type { Labels } from "./CheckRow";
import { Comparison } from "./Comparison";
import { checksQuery, type Plan } from "./queries";
import { RunControls } from "./RunControls";
import { useText } from "./text";
import { useTrial } from "./useTrial";

interface Props {
  agentId: string;
  plan: Plan;
  labels: Required<Labels>;
}

/** Offers an editor the comparison for a change that they are about to make. It is empty for an agent with no checks. */
export function TrialPanel(props: Props) {
  const { data: checks = [] } = useQuery(checksQuery(props.agentId));
  // A trial of another plan says nothing of this one.
  return checks.length > 0 && <Panel key={JSON.stringify(props.plan)} {...props} />;
}

function Panel({ agentId, plan, labels }: Props) {
  const text = useText();
  const trying = useTrial(agentId, plan);
  const { trial, preview } = trying;
  return (
    <section aria-label={text.checks} className="grid min-w-0 grid-cols-1 gap-3">
      <p className="-mb-1 font-medium">{text.checks}</p>
      <RunControls trying={trying} />
      {trial ? (
        <Comparison trial={trial} labels={labels} />
      ) : (
        preview.data && <Comparison trial={preview.data} labels={labels} source={{ agentId, plan }} />
      )}
    </section>
  );
}
