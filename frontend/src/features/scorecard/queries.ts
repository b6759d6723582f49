import { infiniteQueryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { workspaceKey } from "@/features/files/queries";
import { countsOf } from "./compare";

export const scorecardQuery = (agentId: string) =>
  infiniteQueryOptions({
    queryKey: [...workspaceKey(agentId), "scorecard"],
    queryFn: ({ pageParam: pageToken }) =>
      received(
        api.GET("/api/v1/agents/{agentId}/scorecard", {
          params: { path: { agentId }, query: { pageToken, pageSize: 10 } },
        }),
      ),
    ...paging,
    select: ({ pages }) => ({
      scores: pages
        .flatMap((page) => page.versions)
        .map(({ version, tally, checks }) => ({ version, counts: countsOf(tally), checks })),
      draft: pages[0] && countsOf(pages[0].draft),
      currency: pages[0]?.currency ?? "",
    }),
  });
