import { queryOptions } from "@tanstack/react-query";
import { api, received } from "@/api/client";

/** As many as one request gives, since the palette has no "Show more". */
export const recentConversationsQuery = (agentId: string) =>
  queryOptions({
    queryKey: ["conversations", "recent", agentId],
    queryFn: () =>
      received(
        api.GET("/api/v1/agents/{agentId}/conversations", {
          params: { path: { agentId }, query: { pageSize: 200 } },
        }),
      ),
  });
