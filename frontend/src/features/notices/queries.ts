import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";

export const noticesQuery = infiniteQueryOptions({
  queryKey: ["notices"],
  queryFn: ({ pageParam: pageToken }) =>
    received(api.GET("/api/v1/me/notices", { params: { query: { pageToken } } })),
  ...paging,
  select: ({ pages }) => pages.flatMap((page) => page.notices),
  refetchInterval: 15_000,
});

/** A tab in the background goes on asking only while there is an answer to wait for. */
export const activityQuery = queryOptions({
  queryKey: ["activity"],
  queryFn: () => received(api.GET("/api/v1/me/activity")),
  refetchInterval: ({ state }) => (state.data?.working ? 5000 : !document.hidden && 30_000),
  refetchIntervalInBackground: true,
});

export const refreshActivity = () => invalidate(activityQuery.queryKey);
