import { useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useState } from "react";
import type { UsageRow } from "@/api/types";
import { Callout } from "@/components/Callout";
import { Chip } from "@/components/Chip";
import { Empty } from "@/components/Empty";
import { SelectField } from "@/components/Field";
import { Options } from "@/components/Options";
import { Loaded } from "@/features/requests/Loaded";
import { Breakdown } from "./Breakdown";
import { DailyUsage } from "./DailyUsage";
import type { Measure } from "./measures";
import { PeriodFields } from "./PeriodFields";
import { isReportable, usualPeriods } from "./periods";
import { type Dimension, usageQuery } from "./queries";
import { useText } from "./text";
import { Totals } from "./Totals";

/** The usage of one agent, of one user, or with neither, of the whole installation. */
export function UsageReport({ agentId, userId }: { agentId?: string; userId?: string }) {
  const text = useText();
  const [period, setPeriod] = useState(() => usualPeriods().thisMonth);
  const [measure, setMeasure] = useState<Measure>("tokens");
  const [only, setOnly] = useState<Partial<Record<Dimension, UsageRow>>>({});
  // An agent's editors are not told who uses it how much.
  const dimensions: Dimension[] = agentId
    ? ["model"]
    : userId
      ? ["agent", "model"]
      : ["user", "agent", "model"];
  const selection = {
    ...period,
    userId: userId ?? only.user?.key,
    agentId: agentId ?? only.agent?.key,
    modelId: only.model?.key,
  };
  const days = useQuery({ ...usageQuery("day", selection), enabled: isReportable(period) });

  return (
    <div className="@container grid grid-cols-1 gap-4">
      <div className="grid grid-cols-2 gap-3 @2xl:grid-cols-4">
        <SelectField
          label={text.measure}
          value={measure}
          onChange={({ target }) => setMeasure(target.value as Measure)}
        >
          <Options names={text.measures} />
        </SelectField>
        <PeriodFields period={period} onChange={setPeriod} />
      </div>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {dimensions.map((by) => {
          if (!only[by]) return null;
          const name = only[by].name || text.deleted;
          return (
            <Chip
              key={by}
              removeLabel={text.removeFilter(name)}
              onRemove={() => setOnly({ ...only, [by]: undefined })}
            >
              {text.filter(text.dimensions[by], name)}
            </Chip>
          );
        })}
      </div>
      {isReportable(period) ? (
        <Loaded query={days}>
          {({ rows, total, currency }) =>
            rows.length === 0 ? (
              <Empty icon={ChartColumn} title={text.none} hint={text.noneHint} />
            ) : (
              <>
                <Totals total={total} currency={currency} />
                <DailyUsage rows={rows} period={period} measure={measure} currency={currency} />
                {dimensions
                  .filter((by) => !only[by])
                  .map((by) => (
                    <Breakdown
                      key={by}
                      by={by}
                      selection={selection}
                      measure={measure}
                      currency={currency}
                      onChoose={(row) => setOnly({ ...only, [by]: row })}
                    />
                  ))}
              </>
            )
          }
        </Loaded>
      ) : (
        <Callout tone="info" title={text.badRange} />
      )}
    </div>
  );
}
