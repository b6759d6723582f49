import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const tones = {
  info: { Icon: Info, box: "bg-sunken", mark: "text-muted", role: "status" },
  success: { Icon: CircleCheck, box: "bg-accent-soft", mark: "text-accent", role: "status" },
  warning: { Icon: TriangleAlert, box: "bg-warning-soft", mark: "text-warning", role: "alert" },
  danger: { Icon: CircleAlert, box: "bg-danger-soft", mark: "text-danger", role: "alert" },
};

interface Props {
  tone: keyof typeof tones;
  title: string;
  detail?: string;
  /** What the reader can do about it. */
  children?: ReactNode;
}

export function Callout({ tone, title, detail, children }: Props) {
  const { Icon, box, mark, role } = tones[tone];
  return (
    <div role={role} className={clsx("flex gap-2.5 rounded-xl px-3.5 py-3", box)}>
      <Icon className={clsx("mt-0.5", mark)} />
      <div className="min-w-0 wrap-anywhere">
        <p className="font-medium">{title}</p>
        {detail && <p className="mt-1 text-[0.8125rem] whitespace-pre-wrap text-muted">{detail}</p>}
        {children && <div className="mt-2.5 flex flex-wrap items-center gap-2">{children}</div>}
      </div>
    </div>
  );
}
