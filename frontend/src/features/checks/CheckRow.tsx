import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/Badge";
import { Disclosure } from "@/components/Disclosure";
import { Loaded } from "@/features/requests/Loaded";
import { lookUp } from "@/i18n/translations";
import { AttemptView } from "./AttemptView";
import { type CheckResult, resultsQuery, type Source, type TrialCheck } from "./queries";
import { useText } from "./text";
import { Verdict } from "./Verdict";

/** What the reader knows the sides as. Without a baseline there is one side. */
export interface Labels {
  baseline?: string;
  candidate: string;
}

interface Props {
  check: Pick<TrialCheck, "path" | "name" | "problem"> & Partial<TrialCheck>;
  summary?: string;
  labels: Labels;
  source: Source;
  /** What can be done with it. */
  children?: ReactNode;
}

/** A check's verdicts, which opens to show its runs side by side. */
export function CheckRow({ check, summary, labels, source, children }: Props) {
  const text = useText();
  const [open, setOpen] = useState(false);
  const { name, problem, baseline, candidate, change = "" } = check;
  const side = (label: string | undefined, result?: CheckResult) => {
    const tried = result && (result.verdict !== "pending" || "trialId" in source);
    return (
      label && (
        <span className="relative flex w-24 flex-col text-[0.8125rem]">
          {/* A phone has no heading over the columns. */}
          <span className={labels.baseline ? "truncate text-xs text-muted sm:sr-only" : "sr-only"}>
            {label}:{" "}
          </span>
          <Verdict verdict={tried ? result.verdict : "untried"} />
        </span>
      )
    );
  };
  const title = (
    <span className="min-w-0 flex-1 basis-40">
      <span className="flex flex-wrap items-center gap-x-2">
        <span className="min-w-0 font-medium wrap-anywhere">{name}</span>
        {change && (
          <span
            className={clsx(
              "rounded-full px-2 py-0.5 text-xs font-medium",
              change === "broke" ? "bg-danger-soft text-danger" : "bg-accent-soft text-accent",
            )}
          >
            {lookUp(text.changes, change)}
          </span>
        )}
        {[baseline, candidate].some((result) => result?.noisy) && <Badge>{text.noisy}</Badge>}
      </span>
      <span className={clsx("block text-[0.8125rem] wrap-anywhere", problem ? "text-danger" : "text-muted")}>
        {problem || summary}
      </span>
    </span>
  );
  return (
    <li>
      <div className="flex items-center pr-2">
        {problem ? (
          <div className="flex min-w-0 flex-1 py-2.5 pr-1 pl-9">{title}</div>
        ) : (
          <Disclosure open={open} onToggle={setOpen} className="flex-1 py-2.5 pr-1 pl-3 -outline-offset-2">
            <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
              {title}
              <span className="flex gap-2">
                {side(labels.baseline, baseline)}
                {side(labels.candidate, candidate)}
              </span>
            </span>
          </Disclosure>
        )}
        {children}
      </div>
      {open && !problem && <Runs path={check.path} labels={labels} source={source} />}
    </li>
  );
}

function Runs({ path, labels, source }: { path: string } & Pick<Props, "labels" | "source">) {
  return (
    <div className="border-t text-[0.8125rem]">
      <Loaded query={useQuery(resultsQuery(source, path))}>
        {({ checks, currency }) => {
          const check = checks.find((one) => one.path === path);
          return (
            check && (
              <div className={clsx("grid grid-cols-1", labels.baseline && "sm:grid-cols-2 sm:divide-x")}>
                {labels.baseline && (
                  <AttemptView label={labels.baseline} result={check.baseline} currency={currency} />
                )}
                <AttemptView label={labels.candidate} result={check.candidate} currency={currency} />
              </div>
            )
          );
        }}
      </Loaded>
    </div>
  );
}
