import { useInfiniteQuery } from "@tanstack/react-query";
import { Bell } from "lucide-react";
import { NavItem } from "@/components/NavItem";
import { useCommonText } from "@/i18n/common";
import { noticesQuery } from "./queries";

/** It takes no room for someone who has no notices. */
export function NoticesLink() {
  const common = useCommonText();
  const { data = [] } = useInfiniteQuery(noticesQuery);
  if (data.length === 0) return null;
  const unseen = data.filter(({ seen }) => !seen).length;
  return (
    <NavItem to="/notices" icon={Bell} count={unseen > 0 ? String(unseen) : undefined}>
      {common.notices}
    </NavItem>
  );
}
