import { useQuery } from "@tanstack/react-query";
import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { useAgent } from "@/features/agents/useAgent";
import { personalQuery } from "./queries";
import { useText } from "./text";
import { WishesDialog } from "./WishesDialog";

/** Above each page in `warren local`: where the agent is, and what its folder needs of the person. */
export function FolderBar() {
  const text = useText();
  const { data } = useQuery(personalQuery(useAgent().id));
  const [reviewing, setReviewing] = useState(false);
  const [dismissed, setDismissed] = useState<string[]>([]);
  if (!data) return null;

  const { folder, allowed, wishes, problem } = data;
  const notices = data.notices.filter((notice) => !dismissed.includes(notice));
  return (
    <section aria-label={text.bar} className="shrink-0 border-b">
      <p className="flex min-h-11 flex-wrap items-center gap-x-2 bg-sunken px-4 py-1.5 text-[0.8125rem] text-muted">
        <FolderOpen />
        <span className="min-w-0 flex-1 font-medium wrap-anywhere text-ink">{folder}</span>{" "}
        {allowed.length > 0 && <span className="wrap-anywhere">{text.alsoReaches(allowed.join(", "))}</span>}
      </p>
      <div className="grid max-h-[40dvh] gap-2 overflow-y-auto p-2.5 empty:hidden">
        {problem && <Callout tone="danger" title={text.problem} detail={problem} />}
        {wishes.length > 0 && (
          <Callout tone="info" title={text.wishes(wishes.length)} detail={text.wishesHint}>
            <Button small onClick={() => setReviewing(true)}>
              {text.review}
            </Button>
          </Callout>
        )}
        {notices.length > 0 && (
          <Callout tone="warning" title={text.notices} detail={notices.join("\n")}>
            <Button small onClick={() => setDismissed(data.notices)}>
              {text.dismiss}
            </Button>
          </Callout>
        )}
      </div>
      {reviewing && wishes.length > 0 && <WishesDialog wishes={wishes} onClose={() => setReviewing(false)} />}
    </section>
  );
}
