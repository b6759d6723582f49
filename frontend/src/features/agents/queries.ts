import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Schemas } from "@/api/types";

export const agentsQuery = infiniteQueryOptions({
  queryKey: ["agents"],
  queryFn: ({ pageParam: pageToken }) =>
    received(api.GET("/api/v1/agents", { params: { query: { pageToken } } })),
  ...paging,
  select: ({ pages }) => pages.flatMap((page) => page.agents),
});

export const agentQuery = (agentId: string) =>
  queryOptions({
    queryKey: ["agent", agentId],
    queryFn: () => received(api.GET("/api/v1/agents/{agentId}", { params: { path: { agentId } } })),
  });

export async function createAgent(body: Schemas["CreateAgentRequest"]) {
  const agent = await received(api.POST("/api/v1/agents", { body }));
  void invalidate(agentsQuery.queryKey);
  return agent;
}

export async function updateAgent(agentId: string, body: Schemas["UpdateAgentRequest"]) {
  await api.PATCH("/api/v1/agents/{agentId}", { params: { path: { agentId } }, body });
  await Promise.all([invalidate(agentsQuery.queryKey), invalidate(agentQuery(agentId).queryKey)]);
}

export async function deleteAgent(agentId: string) {
  await api.DELETE("/api/v1/agents/{agentId}", { params: { path: { agentId } } });
  await invalidate(agentsQuery.queryKey);
}
