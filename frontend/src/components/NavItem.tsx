import type { LucideIcon } from "lucide-react";
import { NavLink, type NavLinkProps } from "react-router";

export function NavItem({
  icon: Icon,
  children,
  ...link
}: NavLinkProps & { icon: LucideIcon; children: string }) {
  return (
    <NavLink
      className="flex h-9 shrink-0 items-center gap-2.5 rounded-lg px-2.5 font-medium hover:bg-hover aria-[current]:bg-hover"
      {...link}
    >
      <Icon className="text-muted" />
      <span className="truncate">{children}</span>
    </NavLink>
  );
}
