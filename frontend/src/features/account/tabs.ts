import { usePersonal } from "@/api/session";
import { useText } from "./text";

const forTeams = ["chats", "data"];

export function useAccountTabs() {
  const personal = usePersonal();
  return Object.entries(useText().tabs)
    .filter(([name]) => !personal || !forTeams.includes(name))
    .map(([name, label]) => ({ name, label, to: addressOf(name) }));
}

export const addressOf = (tab: string) => (tab === "profile" ? "/account" : `/account/${tab}`);
