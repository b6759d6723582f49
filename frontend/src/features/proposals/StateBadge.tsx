import { Badge } from "@/components/Badge";
import { lookUp } from "@/i18n/translations";
import type { Proposal } from "./queries";
import { useText } from "./text";

export function StateBadge({ proposal: { state, version } }: { proposal: Proposal }) {
  const text = useText();
  return (
    <Badge accent={state === "open"}>
      {version > 0 ? text.publishedIn(version) : (lookUp(text.states, state) ?? state)}
    </Badge>
  );
}
