import type { OneTimeLink } from "@/api/types";
import type { Revealed } from "@/features/requests/RevealDialog";
import { useFormat } from "@/i18n/format";
import { useText } from "./text";

export function useRevealLink() {
  const text = useText();
  const format = useFormat();
  return ({ user, url, expiresAt }: OneTimeLink): Revealed => ({
    title: text.linkFor(user.username),
    description: text.linkHint(format.time(expiresAt)),
    label: text.link,
    value: url,
  });
}
