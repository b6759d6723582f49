import { NavItem } from "@/components/NavItem";
import { useAdminPages } from "./adminPages";
import { useText } from "./text";

/** The sidebar's part while an admin page is open. */
export function AdminNav() {
  return (
    <>
      <p className="mt-2 border-t px-2.5 pt-3.5 pb-2 font-semibold">{useText().administration}</p>
      {useAdminPages().map(({ label, ...link }) => (
        <NavItem key={link.to} {...link}>
          {label}
        </NavItem>
      ))}
    </>
  );
}
