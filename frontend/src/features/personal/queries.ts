import { queryOptions } from "@tanstack/react-query";
import { api, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Received, Schemas } from "@/api/types";
import { workspaceKey } from "@/features/files/queries";

export type Wish = Received<Schemas["Wish"]>;

/** Its key is under the workspace's, so it is read again after any change to files or settings. */
export const personalQuery = (agentId: string) =>
  queryOptions({
    queryKey: [...workspaceKey(agentId), "personal"],
    queryFn: () => received(api.GET("/api/v1/personal")),
  });

export async function grant({ id }: Wish) {
  try {
    await api.POST("/api/v1/personal/grant", { body: { ids: [id] } });
  } finally {
    await invalidate(["workspace"]);
  }
}
