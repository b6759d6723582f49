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

export function useAdminPages() {
  const text = useText();
  const personal = usePersonal();
  return (Object.keys(icons) as (keyof typeof icons)[])
    .filter((page) => !personal || !forTeams.includes(page))
    .map((page) => ({ to: `/admin/${page}`, icon: icons[page], label: text.adminPages[page] }));
}
