import type { JournalEvent } from "@/api/types";
import { refreshApprovals } from "@/features/approvals/queries";
import { refreshWorkspace } from "@/features/files/queries";
import { markChanged } from "@/features/files/treeState";

/** Refreshes what new events have outdated beside the chat. */
export function noteChanges(agentId: string, events: JournalEvent[]) {
  const paths = events.flatMap(({ toolResult }) => toolResult?.paths ?? []);
  if (paths.length > 0) markChanged(agentId, paths);
  if (paths.length > 0 || events.some(({ runEnded, learned }) => runEnded ?? learned))
    void refreshWorkspace(agentId);
  if (events.some((event) => event.approvalRequested ?? event.approvalDecided ?? event.runEnded))
    void refreshApprovals();
}
