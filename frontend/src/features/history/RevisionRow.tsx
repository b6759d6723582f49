import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import type { Revision } from "@/api/types";
import { Button } from "@/components/Button";
import { Disclosure } from "@/components/Disclosure";
import { useAgent } from "@/features/agents/useAgent";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { FileChanges } from "./FileChanges";
import { diffQuery, revert } from "./queries";
import { useText } from "./text";

// The agent makes these changes too, though in no run.
const betweenRuns = ["learning", "consolidation", "archive"];

export function RevisionRow({ revision }: { revision: Revision }) {
  const text = useText();
  const format = useFormat();
  const agent = useAgent();
  const [open, setOpen] = useState(false);
  const undo = useMutation({
    mutationFn: () => revert(agent.id, revision.id),
    onSuccess: () => toast.success(text.undone),
  });

  const shown = revision.paths.slice(0, 2);
  const others = revision.pathCount - shown.length;
  const person = revision.actorName || text.deletedUser;
  const author =
    revision.runId || betweenRuns.includes(revision.reason) ? text.agentFor(agent.name, person) : person;
  return (
    <li className="overflow-hidden card">
      <div className="flex items-center pr-2">
        <Disclosure open={open} onToggle={setOpen} className="flex-1 p-2.5 -outline-offset-2">
          <span className="min-w-0">
            <span className="block truncate">
              <span className="font-medium">{lookUp(text.reasons, revision.reason) ?? revision.reason}</span>{" "}
              <span className="font-mono text-xs">{shown.join(", ")}</span>{" "}
              {others > 0 && text.andMore(others)}
            </span>
            <span className="block truncate text-xs text-muted">
              {author} · {revision.proposerName && `${text.proposedBy(revision.proposerName)} · `}
              <time dateTime={revision.createdAt}>{format.time(revision.createdAt)}</time>
            </span>
          </span>
        </Disclosure>
        <Button small variant="ghost" icon={Undo2} busy={undo.isPending} onClick={() => undo.mutate()}>
          {text.undo}
        </Button>
      </div>
      <div className="px-2.5 pb-2.5 empty:hidden">
        <ErrorNotice error={undo.error} />
      </div>
      {open && <RevisionDiff revisionId={revision.id} />}
    </li>
  );
}

function RevisionDiff({ revisionId }: { revisionId: string }) {
  return <FileChanges linked diff={useInfiniteQuery(diffQuery(useAgent().id, revisionId))} />;
}
