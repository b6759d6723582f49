import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { UsageRow } from "@/api/types";
import { Button } from "@/components/Button";
import { Loaded } from "@/features/requests/Loaded";
import { useCommonText } from "@/i18n/common";
import { useFormat } from "@/i18n/format";
import { amountOf, type Measure, useMeasureFormat } from "./measures";
import { type Dimension, type Selection, usageQuery } from "./queries";
import { useText } from "./text";

interface Props {
  by: Dimension;
  selection: Selection;
  measure: Measure;
  currency: string;
  onChoose: (row: UsageRow) => void;
}

/** A table of the largest users, agents or models, with a bar on each line. */
export function Breakdown({ by, selection, measure, currency, onChoose }: Props) {
  const text = useText();
  const common = useCommonText();
  const { number } = useFormat();
  const format = useMeasureFormat(currency);
  const usage = useQuery(usageQuery(by, selection));
  const [shown, setShown] = useState(10);
  const rows = usage.data?.rows.toSorted((a, b) => amountOf(b, measure) - amountOf(a, measure)) ?? [];
  const most = rows[0] ? amountOf(rows[0], measure) : 0;
  return (
    <section aria-label={text.by[by]} className="grid grid-cols-1 gap-3 card p-4">
      <h2 className="text-base font-semibold">{text.by[by]}</h2>
      <Loaded query={usage}>
        {() => (
          <table aria-label={text.by[by]} className="w-full tabular-nums">
            <thead className="text-xs text-muted">
              <tr className="text-right *:pb-1 *:font-medium">
                <th className="text-left">{text.dimensions[by]}</th>
                <th className="w-24 @max-xl:hidden">{text.calls}</th>
                <th className="@xl:w-32">{text.measures.tokens}</th>
                <th className="@xl:w-28">{text.measures.cost}</th>
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, shown).map((row) => (
                <tr key={row.key} className="border-t text-right *:py-2 [&>td]:pl-3">
                  <th scope="row" className="text-left font-normal">
                    <div className="grid items-center gap-x-3 gap-y-1 @xl:grid-cols-[10rem_1fr]">
                      {row.key === "" ? (
                        <span>{text.noAgent}</span>
                      ) : (
                        <button
                          type="button"
                          title={text.only(row.name || text.deleted)}
                          className="justify-self-start link text-left wrap-anywhere"
                          onClick={() => onChoose(row)}
                        >
                          {row.name || text.deleted}
                        </button>
                      )}
                      <div
                        className="h-2.5 min-w-0.5 rounded-r-sm bg-accent"
                        style={{ width: `${most && (100 * amountOf(row, measure)) / most}%` }}
                      />
                    </div>
                  </th>
                  <td className="@max-xl:hidden">{number(Number(row.calls))}</td>
                  <td>{format.tokens(amountOf(row, "tokens"))}</td>
                  <td>{format.cost(row.cost)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Loaded>
      {rows.length > shown && (
        <Button small variant="ghost" onClick={() => setShown(shown + 50)}>
          {common.showMore}
        </Button>
      )}
    </section>
  );
}
