import clsx from "clsx";
import { ArrowUpDown, Minus, TrendingDown, TrendingUp } from "lucide-react";
import { useMeasureFormat } from "@/features/usage/measures";
import { useFormat } from "@/i18n/format";
import { useLanguage } from "@/i18n/language";
import { type Counts, per, type Score, shareOf, totalOf, type Trend, trendOf, verdictOf } from "./compare";
import { useText } from "./text";

const looks = {
  better: { icon: TrendingUp, colours: "bg-accent-soft text-accent" },
  worse: { icon: TrendingDown, colours: "bg-danger-soft text-danger" },
  mixed: { icon: ArrowUpDown, colours: "bg-warning-soft text-warning" },
  unclear: { icon: Minus, colours: "bg-sunken" },
};

interface Props {
  latest: Score;
  /** The version that it is compared with, if any. */
  before: Score | undefined;
  currency: string;
}

interface Figure {
  name: string;
  of: (counts: Counts) => number | undefined;
  format: (value: number) => string;
  detail?: string;
  trend?: Trend;
}

/** Whether the latest version made things better or worse. */
export function Verdict({ latest, before, currency }: Props) {
  const text = useText();
  const language = useLanguage();
  const { number } = useFormat();
  const { cost } = useMeasureFormat(currency);
  const now = latest.counts;
  const share = (name: string, split: "feedback" | "runs"): Figure => ({
    name,
    of: (counts) => shareOf(counts[split]),
    format: (value) => value.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 }),
    detail: text.outOf(number(now[split].good), number(totalOf(now[split]))),
    trend: before && trendOf(now[split], before.counts[split]),
  });
  const figures: Figure[] = [
    share(text.liked, "feedback"),
    share(text.completed, "runs"),
    // A model without prices costs nothing.
    now.cost > 0
      ? { name: text.costPerRun, of: (counts) => per(counts.cost, counts.runs), format: cost }
      : {
          name: text.tokensPerRun,
          of: (counts) => per(counts.tokens, counts.runs),
          format: (value) => number(Math.round(value)),
        },
  ];
  const verdict = before ? verdictOf(now, before.counts) : "unclear";
  const { icon: Icon, colours } = looks[verdict];
  return (
    <section aria-label={text.latest} className="overflow-hidden card">
      <div className={clsx("flex items-center gap-4 px-5 py-4", colours)}>
        <Icon className="size-7" />
        <div>
          <h2 className="font-display text-xl font-medium">
            {before
              ? text.verdicts[verdict](latest.version.number, before.version.number)
              : text.alone(latest.version.number)}
          </h2>
          <p className="text-[0.8125rem] text-muted">{before ? text.verdictHint : text.aloneHint}</p>
        </div>
      </div>
      <dl className="grid max-sm:divide-y sm:grid-cols-3 sm:divide-x">
        {figures.map((figure) => (
          <FigureView key={figure.name} figure={figure} now={now} before={before} />
        ))}
      </dl>
    </section>
  );
}

function FigureView({ figure, now, before }: { figure: Figure; now: Counts; before: Score | undefined }) {
  const text = useText();
  const { name, detail, trend = "unclear" } = figure;
  const valueIn = (counts: Counts) => {
    const value = figure.of(counts);
    return value === undefined ? "–" : figure.format(value);
  };
  return (
    <div className="grid content-start gap-0.5 px-5 py-4">
      <dt className="flex items-center gap-2 font-medium text-muted">
        {name}
        {trend !== "unclear" && (
          <span className={clsx("rounded-full px-2 py-0.5 text-xs", looks[trend].colours)}>
            {text.trends[trend]}
          </span>
        )}
      </dt>
      <dd className="flex flex-wrap items-baseline gap-x-2">
        <span className="font-display text-3xl font-medium">{valueIn(now)}</span>
        <span className="text-[0.8125rem] text-muted">{detail}</span>
      </dd>
      {before && (
        <dd className="text-[0.8125rem] text-muted">
          {text.was(valueIn(before.counts), before.version.number)}
        </dd>
      )}
    </div>
  );
}
