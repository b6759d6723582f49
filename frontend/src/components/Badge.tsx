import clsx from "clsx";

export function Badge({ accent, children }: { accent?: boolean; children: string }) {
  return (
    <span
      className={clsx(
        "shrink-0 rounded-full px-2 py-0.5 text-xs font-medium",
        accent ? "bg-accent-soft text-accent" : "bg-hover text-muted",
      )}
    >
      {children}
    </span>
  );
}
