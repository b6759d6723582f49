import { BellIcon } from "lucide-react";
import { NavItem } from "@/components/NavItem";
import { useText } from "./text";

export function Bell({ unseen }: { unseen: number }) {
  const text = useText();
  return (
    <NavItem to="/notices" icon={BellIcon} count={unseen > 0 ? String(unseen) : undefined}>
      {text.notices}
    </NavItem>
  );
}
