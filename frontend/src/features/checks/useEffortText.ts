import { useMeasureFormat } from "@/features/usage/measures";
import { useFormat } from "@/i18n/format";
import type { Attempt } from "./queries";
import { useText } from "./text";

/** Words what attempts took. A model that has no price is shown by its tokens alone. */
export function useEffortText(currency: string) {
  const text = useText();
  const format = useFormat();
  const measure = useMeasureFormat(currency);
  return ({ cost, tokens, seconds }: Pick<Attempt, "cost" | "tokens" | "seconds">) =>
    [
      cost > 0 && measure.cost(cost),
      text.tokens(measure.tokens(Number(tokens))),
      text.seconds(format.number(Number(seconds.toPrecision(2)))),
    ]
      .filter(Boolean)
      .join(" · ");
}
