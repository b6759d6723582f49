import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

export function Tabs({
  children,
  ...state
}: Pick<Radix.TabsProps, "value" | "defaultValue" | "onValueChange" | "children">) {
  return (
    <Radix.Root activationMode="manual" className="flex min-h-0 min-w-0 flex-1 flex-col" {...state}>
      {children}
    </Radix.Root>
  );
}

export function TabList({ label, tabs }: { label: string; tabs: Record<string, string> }) {
  return (
    <Radix.List
      aria-label={label}
      className="flex max-w-full shrink-0 flex-wrap gap-0.5 rounded-lg bg-sunken p-0.5"
    >
      {Object.entries(tabs).map(([value, name]) => (
        <Radix.Trigger
          key={value}
          value={value}
          className="h-7 rounded-md px-3 text-[0.8125rem] font-medium text-muted aria-selected:bg-surface aria-selected:text-ink aria-selected:shadow-sm"
        >
          {name}
        </Radix.Trigger>
      ))}
    </Radix.List>
  );
}

interface PanelProps {
  value: string;
  /** Keeps the panel's state while another tab is shown. */
  keep?: true;
  children: ReactNode;
}

export function TabPanel({ value, keep, children }: PanelProps) {
  return (
    <Radix.Content
      value={value}
      forceMount={keep}
      className="flex min-h-0 flex-1 flex-col -outline-offset-2 data-[state=inactive]:hidden"
    >
      {children}
    </Radix.Content>
  );
}
