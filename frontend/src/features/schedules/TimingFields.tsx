import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { Callout } from "@/components/Callout";
import { SelectField, TextField } from "@/components/Field";
import { useDescribeError } from "@/features/requests/describeError";
import { useDebounced } from "@/hooks/useDebounced";
import type { Fields } from "@/hooks/useFields";
import { timesQuery } from "./queries";
import { useText } from "./text";
import { type Plan, repeats, timingOf } from "./timing";
import { useTimingText } from "./useTimingText";

export function TimingFields({ values, bind }: Fields<Plan & { timeZone: string }>) {
  const text = useText();
  const { weekday } = useTimingText();
  const zones = useId();
  const { repeat } = values;
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField label={text.repeat} {...bind("repeat")}>
          {repeats.map((option) => (
            <option key={option} value={option}>
              {text.repeats[option]}
            </option>
          ))}
        </SelectField>
        <TextField label={text.timeZone} required list={zones} spellCheck={false} {...bind("timeZone")} />
        {repeat === "once" && <TextField label={text.at} type="datetime-local" required {...bind("at")} />}
        {repeat === "custom" && (
          <TextField label={text.cron} hint={text.cronHint} required spellCheck={false} {...bind("cron")} />
        )}
        {repeat === "weekly" && (
          <SelectField label={text.weekday} {...bind("weekday")}>
            {["1", "2", "3", "4", "5", "6", "0"].map((day) => (
              <option key={day} value={day}>
                {weekday(day)}
              </option>
            ))}
          </SelectField>
        )}
        {repeat === "monthly" && (
          <TextField
            label={text.day}
            hint={text.dayHint}
            type="number"
            min={1}
            max={31}
            required
            {...bind("day")}
          />
        )}
        {["daily", "weekdays", "weekly", "monthly"].includes(repeat) && (
          <TextField label={text.time} type="time" required {...bind("time")} />
        )}
      </div>
      <datalist id={zones}>
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <NextTimes {...useDebounced(values)} />
    </>
  );
}

function NextTimes(plan: Plan & { timeZone: string }) {
  const text = useText();
  const { moment } = useTimingText();
  const describe = useDescribeError();
  const { data, error, isEnabled } = useQuery(timesQuery({ ...timingOf(plan), timeZone: plan.timeZone }));
  if (error) return <Callout tone="info" {...describe(error)} />;
  if (!data || !isEnabled) return null;
  return (
    <div className="rounded-xl bg-sunken px-3.5 py-3 text-[0.8125rem]">
      <p className="font-medium">{text.nextTimes}</p>
      <ul aria-label={text.nextTimes} className="mt-1 text-muted">
        {data.nextTimes.map((time) => (
          <li key={time}>{moment(time, data.timeZone)}</li>
        ))}
      </ul>
    </div>
  );
}
