import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelled {
  label: string;
  hint?: string;
}

// 16px on phones: Safari zooms in on anything smaller.
const control = "w-full min-w-0 rounded-lg border border-line-strong bg-surface px-3 text-base sm:text-sm";

interface FieldProps extends Labelled {
  children: (link: { id: string; "aria-describedby"?: string }) => ReactNode;
}

function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  const hintId = hint && `${id}-hint`;
  return (
    <div className="grid min-w-0 content-start gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hintId })}
      {hint && (
        <p id={hintId} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint}>
      {(link) => <input className={clsx(control, "h-9")} autoComplete="off" {...link} {...rest} />}
    </Field>
  );
}

export function TextArea({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">) {
  return (
    <Field label={label} hint={hint}>
      {(link) => <textarea className={clsx(control, "py-2")} {...link} {...rest} />}
    </Field>
  );
}

export function SelectField({ label, hint, ...rest }: Labelled & ComponentProps<"select">) {
  return (
    <Field label={label} hint={hint}>
      {(link) => (
        <div className="relative">
          <select className={clsx(control, "h-9 appearance-none truncate pr-8")} {...link} {...rest} />
          <ChevronDown className="pointer-events-none absolute top-2.5 right-2.5 text-muted" />
        </div>
      )}
    </Field>
  );
}

export function Checkbox({ label, ...rest }: { label: string } & ComponentProps<"input">) {
  return (
    <label className="flex items-center gap-2">
      <input type="checkbox" className="size-4 shrink-0 accent-accent" {...rest} />
      {label}
    </label>
  );
}
