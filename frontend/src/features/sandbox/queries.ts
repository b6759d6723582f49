import { queryOptions } from "@tanstack/react-query";
import { api, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Schemas } from "@/api/types";

/** The tools, and the state of the sandbox. */
export const toolsQuery = queryOptions({
  queryKey: ["tools"],
  queryFn: () => received(api.GET("/api/v1/tools")),
  refetchInterval: ({ state: { data } }) => (data?.sandbox.starting ? 2000 : false),
});

export const hostsQuery = queryOptions({
  queryKey: ["hosts"],
  queryFn: async () => (await received(api.GET("/api/v1/egress-hosts"))).hosts,
});

export async function saveHost(body: Schemas["SaveHostRequest"]) {
  const host = await received(api.POST("/api/v1/egress-hosts", { body }));
  await invalidate(hostsQuery.queryKey);
  return host;
}

export async function deleteHost(hostId: string) {
  await api.DELETE("/api/v1/egress-hosts/{hostId}", { params: { path: { hostId } } });
  await invalidate(hostsQuery.queryKey);
}
