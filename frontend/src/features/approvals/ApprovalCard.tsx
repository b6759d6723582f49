import clsx from "clsx";
import { Bot, ShieldQuestion } from "lucide-react";
import type { Approval } from "@/api/types";
import { Literal } from "@/components/Literal";
import { AlwaysRules } from "@/features/rules/AlwaysRules";
import { useDecisionText } from "@/features/rules/decisionText";
import { useToolName } from "@/features/rules/toolText";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { Answers } from "./Answers";
import { CallDetails } from "./CallDetails";
import { isPlan, PlanDetails } from "./PlanDetails";
import { useText } from "./text";

const riskTones = { medium: "text-warning", high: "text-danger" };

export function ApprovalCard({ approval }: { approval: Approval }) {
  const text = useText();
  const format = useFormat();
  const { risks } = useDecisionText();
  const name = useToolName()(approval.tool);
  const risk = lookUp(risks, approval.risk) ?? approval.risk;
  return (
    <div role="group" aria-label={text.card(name)} className="overflow-hidden card border-warning">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 bg-warning-soft px-3.5 py-2.5">
        <ShieldQuestion className="text-warning" />
        <span className="min-w-0 font-semibold wrap-anywhere">{name}</span>
        <span
          className={clsx(
            "mr-auto rounded-full bg-surface px-2 py-0.5 text-xs font-medium",
            lookUp(riskTones, approval.risk),
          )}
        >
          {risk}
        </span>
        <time dateTime={approval.expiresAt} className="text-xs text-muted">
          {text.expires(format.time(approval.expiresAt))}
        </time>
      </div>
      {approval.subagent && (
        <p className="flex gap-2 border-b px-3.5 py-2.5 font-medium wrap-anywhere">
          <Bot className="mt-0.5 text-accent" />
          <span>
            <Literal>{text.askedBy(approval.subagent)}</Literal>
          </span>
        </p>
      )}
      {isPlan(approval) ? (
        <PlanDetails approval={approval} />
      ) : (
        <CallDetails approval={approval} risk={risk} />
      )}
      <div className="grid grid-cols-1 gap-3 border-t p-3.5">
        <AlwaysRules
          label={approval.always[0]?.source === "schedule" ? text.alwaysSavesForSchedule : text.alwaysSaves}
          rules={approval.always}
        />
        <Answers key={approval.id} runId={approval.runId} approvals={[approval]} />
      </div>
    </div>
  );
}
