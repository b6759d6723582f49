import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { Callout } from "@/components/Callout";
import { useUser } from "@/features/auth/useUser";
import { translations } from "@/i18n/translations";
import { modelsQuery } from "./queries";

// Apart from the words of the Models page, which every chat would otherwise load.
const useText = translations({
  en: {
    noModel: "No model is connected yet",
    noneForYou: "There is no model for you to use yet",
    askAdmin:
      "Agents can’t answer until there is one. Ask an admin to connect a model, or to open one to you.",
    connect: "Connect a model",
  },
  zh: {
    noModel: "尚未连接模型",
    noneForYou: "还没有你可以使用的模型",
    askAdmin: "有可用的模型后智能体才能回答，请联系管理员连接或向你开放模型。",
    connect: "连接模型",
  },
});

export function NoModelNotice() {
  const text = useText();
  const { admin } = useUser();
  const { data: models } = useQuery(modelsQuery);
  if (models?.length !== 0) return null;
  return (
    <Callout
      tone="warning"
      title={admin ? text.noModel : text.noneForYou}
      detail={admin ? undefined : text.askAdmin}
    >
      {admin && (
        <Link to="/" className="link">
          {text.connect}
        </Link>
      )}
    </Callout>
  );
}
