import { infiniteQueryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";

export const noticesQuery = infiniteQueryOptions({
  queryKey: ["notices"],
  queryFn: ({ pageParam: pageToken }) =>
    received(api.GET("/api/v1/me/notices", { params: { query: { pageToken } } })),
  ...paging,
  select: ({ pages }) => pages.flatMap((page) => page.notices),
  refetchInterval: 15_000,
});
