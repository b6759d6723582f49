import {
  Activity,
  Box,
  ChartColumn,
  Cpu,
  Gauge,
  Globe,
  LockKeyhole,
  Plug,
  ScrollText,
  ShieldCheck,
  SlidersHorizontal,
  User,
  Users,
} from "lucide-react";
import { usePersonal } from "@/api/session";
import { NavItem } from "@/components/NavItem";
import { useText } from "./text";

const icons = {
  users: User,
  groups: Users,
  models: Cpu,
  secrets: LockKeyhole,
  rules: ShieldCheck,
  sandbox: Box,
  mcp: Plug,
  search: Globe,
  usage: ChartColumn,
  limits: Gauge,
  audit: ScrollText,
  system: Activity,
  installation: SlidersHorizontal,
};

const forTeams = ["users", "groups", "sandbox"];

/** The sidebar's part while an admin page is open. */
export function AdminNav() {
  const text = useText();
  const personal = usePersonal();
  const pages = (Object.keys(icons) as (keyof typeof icons)[]).filter(
    (page) => !personal || !forTeams.includes(page),
  );
  return (
    <>
      <p className="mt-2 border-t px-2.5 pt-3.5 pb-2 font-semibold">{text.administration}</p>
      {pages.map((page) => (
        <NavItem key={page} to={`/admin/${page}`} icon={icons[page]}>
          {text.adminPages[page]}
        </NavItem>
      ))}
    </>
  );
}
