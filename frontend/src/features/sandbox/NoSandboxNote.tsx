import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { useUser } from "@/features/auth/useUser";
import { translations } from "@/i18n/translations";
import { toolsQuery } from "./queries";

const useText = translations({
  en: { unavailable: "Agents can’t run commands here, because no sandbox is available.", fix: "See why" },
  zh: { unavailable: "没有可用的沙箱，智能体无法运行命令。", fix: "查看原因" },
});

export function NoSandboxNote() {
  const text = useText();
  const { admin } = useUser();
  const { data } = useQuery(toolsQuery);
  if (!data || data.sandbox.ready || data.sandbox.starting) return null;
  return (
    <p className="text-xs text-muted">
      {text.unavailable}{" "}
      {admin && (
        <Link to="/admin/sandbox" className="link">
          {text.fix}
        </Link>
      )}
    </p>
  );
}
