import { queryOptions, skipToken } from "@tanstack/react-query";
import { api, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Agent, Schemas } from "@/api/types";

/** `scope` is `organisation`, `me`, or the id of a conversation or a schedule. */
export const rulesQuery = (scope: string) =>
  queryOptions({
    queryKey: ["rules", "list", scope],
    queryFn: async () =>
      (await received(api.GET("/api/v1/policies/{scope}/rules", { params: { path: { scope } } }))).rules,
  });

/** Its key is under the rules' and has the agent's etag, so that an answer never outlives what it rests on. */
export const checkQuery = ({ id: agentId, etag }: Agent, body: Schemas["CheckCallRequest"] | undefined) =>
  queryOptions({
    queryKey: ["rules", "check", agentId, etag, body],
    queryFn: body
      ? () =>
          received(
            api.POST("/api/v1/agents/{agentId}/permission-checks", { params: { path: { agentId } }, body }),
          )
      : skipToken,
    gcTime: 0,
  });

export const refreshRules = () => invalidate(["rules"]);

export async function createRule(scope: string, body: Schemas["CreateRuleRequest"]) {
  await api.POST("/api/v1/policies/{scope}/rules", { params: { path: { scope } }, body });
  await refreshRules();
}

export async function deleteRule(scope: string, ruleId: string) {
  try {
    await api.DELETE("/api/v1/policies/{scope}/rules/{ruleId}", { params: { path: { scope, ruleId } } });
  } finally {
    await refreshRules();
  }
}
