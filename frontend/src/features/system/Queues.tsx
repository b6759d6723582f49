import clsx from "clsx";
import type { System } from "@/api/types";
import { Section } from "@/components/Page";
import { useFormat } from "@/i18n/format";
import { useLanguage } from "@/i18n/language";
import { lookUp } from "@/i18n/translations";
import { useText } from "./text";

const units = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

function formatAge(seconds: number, language: string) {
  const [unit, size] = units.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
  return Math.floor(seconds / size).toLocaleString(language, { style: "unit", unit });
}

export function Queues({ queues, chatQueues }: Pick<System, "queues" | "chatQueues">) {
  const text = useText();
  const language = useLanguage();
  const { number } = useFormat();
  const lines = [
    ...queues.map(({ state, runs, oldestSeconds }) => ({ state, count: runs, oldestSeconds })),
    ...chatQueues.map(({ box, messages, oldestSeconds }) => ({ state: box, count: messages, oldestSeconds })),
  ];
  return (
    <Section title={text.queues} description={text.queuesHint}>
      <table aria-label={text.queues} className="w-full tabular-nums">
        <thead className="text-xs text-muted">
          <tr className="text-right *:pb-1 *:font-medium">
            <th className="text-left">{text.state}</th>
            <th className="w-16">{text.count}</th>
            <th className="w-20">{text.oldest}</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ state, count, oldestSeconds }) => (
            <tr key={state} className={clsx("border-t text-right *:py-2", count === 0 && "text-muted")}>
              <th scope="row" className="text-left font-normal">
                {lookUp(text.states, state) ?? state}
              </th>
              <td>{number(count)}</td>
              <td>{count > 0 ? formatAge(oldestSeconds, language) : "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
