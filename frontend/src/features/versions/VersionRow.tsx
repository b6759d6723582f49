import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import type { Version } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Disclosure } from "@/components/Disclosure";
import { useAgent } from "@/features/agents/useAgent";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { FileChanges } from "@/features/history/FileChanges";
import { useFormat } from "@/i18n/format";
import { rollBack, versionDiffQuery } from "./queries";
import { useText } from "./text";

export function VersionRow({ version, current }: { version: Version; current: boolean }) {
  const text = useText();
  const format = useFormat();
  const agent = useAgent();
  const { number, note, restores, publisherName, proposerNames, createdAt } = version;
  const [open, setOpen] = useState(false);
  const diff = useInfiniteQuery({ ...versionDiffQuery(agent.id, number), enabled: open });
  const restore = useMutation({
    mutationFn: () => rollBack(agent.id, number),
    onSuccess: () => toast.success(text.restores(number)),
  });
  return (
    <li className="overflow-hidden card">
      <div className="flex items-center pr-2">
        <Disclosure open={open} onToggle={setOpen} className="flex-1 p-3 -outline-offset-2">
          <span className="grid min-w-0 gap-0.5">
            <span className="flex flex-wrap items-center gap-x-2">
              <span className="font-medium">{text.version(number)}</span>{" "}
              {current && <Badge accent>{text.current}</Badge>}
              {restores > 0 && <span className="text-muted">{text.restores(restores)}</span>}
            </span>
            {note && <span className="wrap-anywhere whitespace-pre-wrap">{note}</span>}
            {proposerNames.length > 0 && (
              <span className="wrap-anywhere">{text.proposedBy(proposerNames)}</span>
            )}
            <span className="truncate text-xs text-muted">
              {publisherName || text.deletedUser} · <time dateTime={createdAt}>{format.time(createdAt)}</time>
            </span>
          </span>
        </Disclosure>
        {!current && (
          <Button
            small
            variant="ghost"
            icon={Undo2}
            aria-label={text.rollBackTo(number)}
            busy={restore.isPending}
            onClick={() => restore.mutate()}
          >
            {text.rollBack}
          </Button>
        )}
      </div>
      <div className="px-2.5 pb-2.5 empty:hidden">
        <ErrorNotice error={restore.error} />
      </div>
      {open && <FileChanges diff={diff} />}
    </li>
  );
}
