import { createContext, type ReactNode, use } from "react";

interface Props {
  title: string;
  description?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Page({ title, description, action, children }: Props) {
  return (
    // It takes the focus so that the keyboard can scroll a page that has no controls.
    <div tabIndex={0} className="flex-1 overflow-y-auto -outline-offset-2">
      <title>{`${title} · Warren`}</title>
      <div className="mx-auto grid max-w-4xl grid-cols-1 gap-6 px-4 py-6 md:px-10 md:py-12">
        <header className="flex flex-wrap items-end justify-between gap-4">
          <div className="min-w-0 wrap-anywhere lg:flex-1">
            <h1 className="font-display text-3xl font-medium">{title}</h1>
            {description && <p className="mt-2 text-muted">{description}</p>}
          </div>
          {action}
        </header>
        {children}
      </div>
    </div>
  );
}

/** True in a column that has no room for sections' headings beside them. */
export const Narrow = createContext(false);

export function Section({ title, description, action, children }: Props) {
  if (use(Narrow))
    return (
      <section aria-label={title} className="grid grid-cols-1 gap-3 py-5">
        <div>
          <div className="flex min-h-8 flex-wrap items-center gap-2">
            <h2 className="flex-1 text-base font-semibold">{title}</h2>
            {action}
          </div>
          <p className="mt-1 text-[0.8125rem] text-muted">{description}</p>
        </div>
        {children}
      </section>
    );
  return (
    <section aria-label={title} className="grid gap-4 card p-5 lg:grid-cols-[14rem_1fr] lg:gap-8">
      <div>
        <h2 className="text-base font-semibold">{title}</h2>
        {description && <p className="mt-1 text-muted">{description}</p>}
        {action}
      </div>
      <div className="min-w-0">{children}</div>
    </section>
  );
}
