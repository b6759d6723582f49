import { useQuery } from "@tanstack/react-query";
import { Rows } from "@/components/Row";
import { Loaded } from "@/features/requests/Loaded";
import { LimitItem } from "./LimitItem";
import { myLimitsQuery } from "./queries";
import { useText } from "./text";

export function MyLimits() {
  const text = useText();
  return (
    <Loaded query={useQuery(myLimitsQuery)}>
      {({ limits, currency }) =>
        limits.length > 0 && (
          <section>
            <h2 className="text-base font-semibold">{text.myLimits}</h2>
            <p className="mt-1 mb-3 text-muted">{text.myLimitsHint}</p>
            <Rows label={text.myLimits}>
              {limits.map((limit) => (
                <LimitItem key={limit.id} limit={limit} currency={currency} />
              ))}
            </Rows>
          </section>
        )
      }
    </Loaded>
  );
}
