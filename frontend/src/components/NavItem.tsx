import type { LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { NavLink, type NavLinkProps } from "react-router";
import { Disclosure } from "./Disclosure";

export function NavItem({
  icon: Icon,
  count,
  children,
  ...link
}: NavLinkProps & { icon: LucideIcon; count?: string; children: string }) {
  return (
    <NavLink
      className="flex h-8 shrink-0 items-center gap-2.5 rounded-lg px-2.5 font-medium hover:bg-hover aria-[current]:bg-hover"
      {...link}
    >
      <Icon className="text-muted" />
      <span className="truncate">{children}</span>{" "}
      {count && (
        <span className="ml-auto rounded-full bg-accent px-1.5 text-xs leading-5 text-on-accent tabular-nums">
          {count}
        </span>
      )}
    </NavLink>
  );
}

/** Lines that unfold when asked to, or while they hold the current page. A single line needs no fold. */
export function NavGroup({
  label,
  current,
  children,
}: {
  label: string;
  current: boolean;
  children: ReactNode[];
}) {
  const [choice, setChoice] = useState<boolean>();
  const open = choice ?? current;
  if (children.length < 2) return children;
  return (
    <>
      <Disclosure
        open={open}
        onToggle={setChoice}
        className="h-8 shrink-0 gap-2.5! px-2.5 font-medium hover:bg-hover"
      >
        {label}
      </Disclosure>
      {open && (
        <div
          role="group"
          aria-label={label}
          className="ml-4.25 grid shrink-0 grid-cols-1 gap-0.5 border-l pl-1.5"
        >
          {children}
        </div>
      )}
    </>
  );
}
