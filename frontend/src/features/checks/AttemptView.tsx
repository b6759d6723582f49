import clsx from "clsx";
import { useState } from "react";
import { Disclosure } from "@/components/Disclosure";
import { lookUp } from "@/i18n/translations";
import type { Attempt, CheckResult } from "./queries";
import { useText } from "./text";
import { useEffortText } from "./useEffortText";
import { Verdict } from "./Verdict";

interface Props {
  label: string;
  result: CheckResult;
  currency: string;
}

/** One side's run of a check. Of several, it first shows one that went as most did. */
export function AttemptView({ label, result, currency }: Props) {
  const text = useText();
  const effort = useEffortText(currency);
  const [chosen, choose] = useState<number>();
  const { attempts, verdict } = result;
  const typical = attempts.findIndex((attempt) => attempt.verdict === verdict);
  const index = chosen ?? Math.max(typical, 0);
  const attempt = attempts[index];
  return (
    <section aria-label={label} className="grid min-w-0 grid-cols-1 content-start gap-2.5 p-3">
      <header className="flex min-h-7 flex-wrap items-center gap-1">
        <span className="mr-auto font-medium">{label}</span>
        {attempts.length > 1 &&
          attempts.map((one, at) => (
            <button
              key={at}
              type="button"
              aria-pressed={at === index}
              className="relative flex rounded-md p-1.5 hover:bg-hover aria-pressed:bg-hover"
              onClick={() => choose(at)}
            >
              <span className="sr-only">{text.attempt(at + 1)}</span>
              <Verdict bare verdict={one.verdict === "pending" ? "untried" : one.verdict} />
            </button>
          ))}
      </header>
      {!attempt || attempt.verdict === "pending" ? (
        <p className="text-muted">{text.noResult}</p>
      ) : (
        <>
          {attempt.problem && <p className="wrap-anywhere text-warning">{attempt.problem}</p>}
          <Findings findings={attempt.findings} />
          <ol aria-label={text.steps} className="grid grid-cols-1 gap-1.5 empty:hidden">
            {attempt.steps.map((step, at) => (
              <Step key={at} step={step} />
            ))}
          </ol>
          <p className="text-xs text-muted">
            {[effort(attempt), attempt.cached && text.cached].filter(Boolean).join(" · ")}
          </p>
        </>
      )}
    </section>
  );
}

function Findings({ findings }: Pick<Attempt, "findings">) {
  const text = useText();
  return (
    <ul aria-label={text.expectations} className="grid grid-cols-1 gap-1.5 empty:hidden">
      {findings.map(({ expectation: { kind, value, arguments: given, containing }, met, reason }, at) => (
        <li key={at} className="flex items-start gap-2 *:first:mt-0.5">
          <Verdict bare verdict={met ? "passed" : "failed"} />
          <div className="min-w-0 wrap-anywhere">
            <span className="text-muted">{lookUp(text.kinds, kind) ?? kind}</span>{" "}
            {[value, given, containing].filter(Boolean).join(" · ")}
            {reason && <p className="text-xs text-muted">{reason}</p>}
          </div>
        </li>
      ))}
    </ul>
  );
}

/** Answers stay plain text, since that is what expectations are tried on. */
function Step({ step }: { step: Attempt["steps"][number] }) {
  const [open, setOpen] = useState(false);
  const who = step.subagent && <span className="font-sans text-muted">{step.subagent}: </span>;
  if (step.kind !== "call")
    return (
      <li
        className={clsx(
          "rounded-lg px-2.5 py-1.5 wrap-anywhere whitespace-pre-wrap",
          step.kind === "message" ? "ml-6 justify-self-end bg-sunken" : "border",
        )}
      >
        {who}
        {step.text}
      </li>
    );
  return (
    <li className="font-mono text-xs">
      <Disclosure open={open} onToggle={setOpen} className="w-full py-1">
        <span className={clsx("min-w-0", open ? "wrap-anywhere" : "truncate", step.isError && "text-danger")}>
          {who}
          {step.tool} <span className="text-muted">{step.arguments}</span>
        </span>
      </Disclosure>
      {open && <pre className="rounded-lg bg-sunken p-2 wrap-anywhere whitespace-pre-wrap">{step.text}</pre>}
    </li>
  );
}
