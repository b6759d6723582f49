import { useInfiniteQuery } from "@tanstack/react-query";
import { History as HistoryIcon } from "lucide-react";
import { Empty } from "@/components/Empty";
import { useAgent } from "@/features/agents/useAgent";
import { LoadedList } from "@/features/requests/LoadedList";
import { revisionsQuery } from "./queries";
import { RevisionRow } from "./RevisionRow";
import { useText } from "./text";

/** The changes to one file, or without a path, to the whole workspace. */
export function History({ path }: { path?: string }) {
  const text = useText();
  const revisions = useInfiniteQuery(revisionsQuery(useAgent().id, path));
  return (
    <div className="flex-1 overflow-y-auto">
      <div className="mx-auto max-w-4xl p-2.5">
        <LoadedList
          query={revisions}
          empty={<Empty icon={HistoryIcon} title={text.none} hint={text.noneHint} />}
        >
          {(list) => (
            <ol aria-label={text.changes} className="grid grid-cols-1 gap-2">
              {list.map((revision) => (
                <RevisionRow key={revision.id} revision={revision} />
              ))}
            </ol>
          )}
        </LoadedList>
      </div>
    </div>
  );
}
