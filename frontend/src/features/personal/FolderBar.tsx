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
  if (reviewing && wishes.length === 0) setReviewing(false);
  const notices = data.notices.filter((notice) => !dismissed.includes(notice));
  return (
    <section aria-label={text.bar} className="shrink-0 border-b">
      <div className="flex min-h-11 flex-wrap items-center gap-x-4 gap-y-1 bg-sunken py-1.5 pr-2.5 pl-4 text-[0.8125rem] wrap-anywhere">
        <p className="flex grow items-center gap-2 font-medium">
          <FolderOpen className="text-muted" />
          {folder}
        </p>
        {allowed.length > 0 && <p className="text-muted">{text.alsoReaches(allowed.join(", "))}</p>}
        {wishes.length > 0 && (
          <p className="flex items-center gap-2">
            {text.wishes(wishes.length)}
            <Button small variant="primary" onClick={() => setReviewing(true)}>
              {text.review}
            </Button>
          </p>
        )}
      </div>
      <div className="grid max-h-[40dvh] gap-2 overflow-y-auto p-2.5 empty:hidden">
        {problem && <Callout tone="danger" title={text.problem} detail={problem} />}
        {notices.length > 0 && (
          <Callout tone="warning" title={text.notices} detail={notices.join("\n")}>
            <Button small onClick={() => setDismissed(data.notices)}>
              {text.dismiss}
            </Button>
          </Callout>
        )}
      </div>
      {reviewing && <WishesDialog wishes={wishes} onClose={() => setReviewing(false)} />}
    </section>
  );
}
