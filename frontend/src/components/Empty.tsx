import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  hint?: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, hint, children }: Props) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center px-6 py-12 text-center">
      <span className="grid size-14 place-items-center rounded-t-full rounded-b-lg bg-accent-soft text-accent">
        <Icon className="size-6" />
      </span>
      <h2 className="mt-4 font-display text-xl font-medium wrap-anywhere">{title}</h2>
      {hint && <p className="mt-1.5 leading-6 text-balance text-muted">{hint}</p>}
      {children && <div className="mt-5">{children}</div>}
    </div>
  );
}

/** In the place of an empty list that is only a part of its page. */
export function EmptyNote({ children }: { children: string }) {
  return (
    <p className="rounded-xl border border-dashed border-line-strong px-4 py-3.5 text-muted">{children}</p>
  );
}
