import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const variants = {
  primary: "bg-accent text-on-accent enabled:hover:brightness-110",
  secondary: "border border-line-strong bg-surface text-ink enabled:hover:bg-hover",
  ghost: "text-muted enabled:hover:bg-hover enabled:hover:text-ink",
  danger: "bg-danger text-canvas enabled:hover:brightness-110",
};

const base = "inline-flex shrink-0 items-center justify-center rounded-lg font-medium disabled:opacity-50";

interface Props extends ComponentProps<"button"> {
  variant?: keyof typeof variants;
  icon?: LucideIcon;
  small?: boolean;
  busy?: boolean;
}

export function Button({
  variant = "secondary",
  icon: Icon,
  small,
  busy,
  className,
  children,
  disabled,
  ...rest
}: Props) {
  return (
    <button
      type="button"
      disabled={busy === true || disabled}
      className={clsx(
        base,
        variants[variant],
        small ? "h-8 gap-1.5 px-2.5 text-[0.8125rem]" : "h-9 gap-2 px-3.5",
        className,
      )}
      {...rest}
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

export function IconButton({
  variant = "ghost",
  icon: Icon,
  label,
  busy,
  className,
  disabled,
  ...rest
}: IconProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      disabled={busy === true || disabled}
      className={clsx(base, variants[variant], "size-8", className)}
      {...rest}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : <Icon />}
    </button>
  );
}
