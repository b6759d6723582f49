export interface Timing {
  cron: string;
  at: string;
}

export const repeats = ["once", "hourly", "daily", "weekdays", "weekly", "monthly", "custom"] as const;

/** A timing as the form has it. Which fields count depends on `repeat`, which is one of `repeats`. */
export interface Plan extends Timing {
  repeat: string;
  time: string;
  weekday: string;
  day: string;
}

export const defaultPlan: Plan = { repeat: "daily", time: "09:00", weekday: "1", day: "1", cron: "", at: "" };

export function timingOf({ repeat, time, weekday, day, cron, at }: Plan): Timing {
  if (repeat === "once") return { cron: "", at };
  if (repeat === "custom") return { cron, at: "" };
  if (repeat === "hourly") return { cron: "0 * * * *", at: "" };
  const clock = time.split(":").map(Number).reverse().join(" ");
  const days = { weekdays: "* * 1-5", weekly: `* * ${weekday}`, monthly: `${day} * *` }[repeat] ?? "* * *";
  return { cron: time && `${clock} ${days}`, at: "" };
}

/** The simplest plan that gives exactly this timing. */
export function planOf({ cron, at }: Timing): Plan {
  if (at) return { ...defaultPlan, repeat: "once", at };
  const [, minute = "0", hour = "9", day = "1", weekday = "1"] =
    /^(\d+) (\d+) (?:(\d+)|\*) \* (?:([0-6])|\*|1-5)$/.exec(cron) ?? [];
  const plan = { cron, at, day, weekday, time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}` };
  return {
    ...plan,
    repeat: repeats.find((repeat) => timingOf({ ...plan, repeat }).cron === cron) ?? "custom",
  };
}
