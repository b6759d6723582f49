import { useLanguage } from "@/i18n/language";
import { lookUp } from "@/i18n/translations";
import { useText } from "./text";
import { planOf, type Timing } from "./timing";

export function useTimingText() {
  const text = useText();
  const language = useLanguage();
  // 1 January 2023 was a Sunday.
  const weekday = (day: string) =>
    new Date(2023, 0, 1 + Number(day)).toLocaleDateString(language, { weekday: "long" });
  return {
    weekday,
    /** A moment by the clocks of a schedule's zone, or with its offset if the browser does not know that. */
    moment: (time: string, timeZone: string) => {
      const style = { dateStyle: "full", timeStyle: "short", hourCycle: "h23" } as const;
      try {
        return new Date(time).toLocaleString(language, { ...style, timeZone });
      } catch {
        return new Date(time).toLocaleString(language, { ...style, timeStyle: "long" });
      }
    },
    summary: (timing: Timing) => {
      const plan = planOf(timing);
      const { repeats, summaries } = text;
      const worded = {
        once: summaries.once(plan.at.replace("T", " ")),
        hourly: repeats.hourly,
        daily: summaries.daily(plan.time),
        weekdays: summaries.weekdays(plan.time),
        weekly: summaries.weekly(weekday(plan.weekday), plan.time),
        monthly: summaries.monthly(plan.day, plan.time),
      };
      // With plain spaces, "0 9 1 1 *" would look like one number.
      return lookUp(worded, plan.repeat) ?? `cron ${plan.cron.replaceAll(" ", "\u2002")}`;
    },
  };
}
