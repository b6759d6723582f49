import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const variants = {
  primary: "bg-accent text-on-accent enabled:hover:brightness-110",
  secondary: "border border-line-strong bg-surface text-ink enabled:hover:bg-hover",
  ghost: "text-muted enabled:hover:bg-hover enabled:hover:text-ink",
  danger: "bg-danger text-canvas enabled:hover:brightness-110",
};

const base =
  "inline-flex shrink-0 items-center justify-center rounded-lg font-medium disabled:opacity-50 aria-disabled:opacity-50";

interface Props extends ComponentProps<"button"> {
  variant?: keyof typeof variants;
  icon?: LucideIcon;
  small?: boolean;
  busy?: boolean;
}

/** A busy button ignores presses, and submits no form. If it were `disabled` it would lose the focus. */
const whileBusy: ComponentProps<"button"> = {
  disabled: false,
  "aria-disabled": true,
  onClick: (event) => event.preventDefault(),
};

export function Button({
  variant = "secondary",
  icon: Icon,
  small,
  busy,
  className,
  children,
  ...rest
}: Props) {
  return (
    <button
      type="button"
      className={clsx(
        base,
        variants[variant],
        small ? "h-8 gap-1.5 px-2.5 text-[0.8125rem]" : "h-9 gap-2 px-3.5",
        className,
      )}
      {...rest}
      {...(busy && whileBusy)}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconProps extends Omit<Props, "small" | "children"> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ variant = "ghost", icon: Icon, label, busy, className, ...rest }: IconProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(base, variants[variant], "size-8", className)}
      {...rest}
      {...(busy && whileBusy)}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : <Icon />}
    </button>
  );
}
