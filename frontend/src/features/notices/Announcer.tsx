import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef } from "react";
import { useNavigate } from "react-router";
import { approvalsQuery, refreshApprovals } from "@/features/approvals/queries";
import type { News } from "./announce";
import { activityQuery, refreshActivity } from "./queries";

/** Tells of runs that end, or need approval, where the user is not looking. */
export function Announcer() {
  const activity = useQuery(activityQuery).data;
  const approvals = useInfiniteQuery(approvalsQuery).data;
  useNews(activity?.ended.map((run) => ({ ...run, id: run.runId })));
  useNews(approvals?.map((approval) => ({ ...approval, status: "awaiting_approval" })));

  // A run that has stopped working may have stopped to ask, and one that has been answered is at work again.
  const working = activity?.working;
  useEffect(() => {
    if (working) return () => void refreshApprovals();
  }, [working]);
  const asking = approvals?.length;
  useEffect(() => {
    if (asking) return () => void refreshActivity();
  }, [asking]);
  return null;
}

/** What is in the first list happened before the page was opened, and is no news. */
function useNews(listed: News[] | undefined) {
  const navigate = useNavigate();
  const known = useRef<Set<string>>(undefined);
  const tell = useEffectEvent((news: News[]) => {
    import("./announce").then(({ announce }) => announce(news, navigate)).catch(console.error);
  });
  useEffect(() => {
    if (!listed) return;
    const news = listed.filter(({ id }) => known.current?.has(id) === false);
    known.current = new Set([...(known.current ?? []), ...listed.map(({ id }) => id)]);
    if (news.length > 0) tell(news);
  }, [listed]);
}
