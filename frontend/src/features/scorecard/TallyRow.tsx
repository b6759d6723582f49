import type { ReactNode } from "react";
import { Badge } from "@/components/Badge";
import { useMeasureFormat } from "@/features/usage/measures";
import { useFormat } from "@/i18n/format";
import type { CheckTally, Counts } from "./compare";
import { SplitBar } from "./SplitBar";
import { useText } from "./text";

interface Props {
  title: string;
  about: string;
  current?: boolean;
  counts: Counts;
  /** The draft has none: its results are on the page of checks. */
  checks?: CheckTally;
  currency: string;
}

export function TallyRow({ title, about, current, counts, checks, currency }: Props) {
  const text = useText();
  const { number } = useFormat();
  const format = useMeasureFormat(currency);
  const { runs, feedback, skills } = counts;
  return (
    <li className="grid grid-cols-1 gap-3 px-5 py-4">
      <div className="flex items-center gap-2">
        <h3 className="shrink-0 font-semibold">{title}</h3>
        {current && <Badge accent>{text.current}</Badge>}
        <p title={about} className="truncate text-[0.8125rem] text-muted">
          {about}
        </p>
      </div>
      <dl className="grid grid-cols-2 gap-x-6 gap-y-3 text-[0.8125rem] tabular-nums md:grid-cols-4">
        <Cell name={text.feedback}>
          {text.feedbackCounts(number(feedback.good), number(feedback.bad))}
          <SplitBar split={feedback} />
        </Cell>
        <Cell name={text.runs}>
          {text.runCounts(number(runs.good), number(runs.bad))}
          <SplitBar split={runs} />
        </Cell>
        <Cell name={text.cost}>
          {format.cost(counts.cost)} · {text.tokens(format.tokens(counts.tokens))}
        </Cell>
        {checks && <Checks tally={checks} />}
        {skills.length > 0 && (
          <div className="col-span-full flex flex-wrap items-center gap-1.5">
            <dt className="mr-1 text-muted">{text.skills}</dt>
            {skills.map(({ name, uses }) => (
              <dd key={name} className="rounded-md bg-sunken px-2 py-0.5 wrap-anywhere">
                {name} <span className="text-muted">×{number(uses)}</span>
              </dd>
            ))}
          </div>
        )}
      </dl>
    </li>
  );
}

function Checks({ tally: { passed, failed, untried } }: { tally: CheckTally }) {
  const text = useText();
  return (
    <Cell name={text.checks}>
      {passed + failed === 0 ? text.noCheckResults : text.checkCounts(passed, failed)}
      <SplitBar split={{ good: passed, bad: failed }} />
      {untried > 0 && <span className="font-normal text-muted">{text.untried(untried)}</span>}
    </Cell>
  );
}

function Cell({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <dt className="text-muted">{name}</dt>
      <dd className="grid gap-1.5 font-medium">{children}</dd>
    </div>
  );
}
