import type { Received, Schemas, Version } from "@/api/types";

/** How many of some things were good, and how many bad. */
export interface Split {
  good: number;
  bad: number;
}

export type Trend = "better" | "worse" | "unclear";

export type Counts = ReturnType<typeof countsOf>;

export type CheckTally = Received<Schemas["CheckTally"]>;

export interface Score {
  version: Version;
  counts: Counts;
  checks: CheckTally;
}

export function countsOf(tally: Received<Schemas["Tally"]>) {
  return {
    feedback: { good: Number(tally.up), bad: Number(tally.down) },
    runs: { good: Number(tally.completedRuns), bad: Number(tally.failedRuns) },
    tokens: Number(tally.tokens),
    cost: tally.cost,
    skills: tally.skills.map(({ folder, uses }) => ({
      name: folder.replace(/^skills\//, ""),
      uses: Number(uses),
    })),
  };
}

export const totalOf = ({ good, bad }: Split) => good + bad;

/** An amount for each of a split's things, unless it has none. */
export const per = (amount: number, split: Split) =>
  totalOf(split) > 0 ? amount / totalOf(split) : undefined;

export const shareOf = (split: Split) => per(split.good, split);

// Beyond this many standard errors, chance explains a difference less than one time in ten.
const beyondChance = 1.645;

/** A test of two proportions, with Yates's correction, so that a few thumbs make no verdict. */
export function trendOf(now: Split, before: Split): Trend {
  const [n, m] = [totalOf(now), totalOf(before)];
  if (n === 0 || m === 0) return "unclear";
  const difference = now.good / n - before.good / m;
  const pooled = (now.good + before.good) / (n + m);
  const grain = 1 / n + 1 / m;
  if (Math.abs(difference) - grain / 2 <= beyondChance * Math.sqrt(pooled * (1 - pooled) * grain))
    return "unclear";
  return difference > 0 ? "better" : "worse";
}

/** Cost has no say: whether more of it is worth paying is for the reader to judge. */
export function verdictOf(now: Counts, before: Counts): Trend | "mixed" {
  const trends = [trendOf(now.feedback, before.feedback), trendOf(now.runs, before.runs)];
  if (trends.includes("better")) return trends.includes("worse") ? "mixed" : "better";
  return trends.includes("worse") ? "worse" : "unclear";
}
