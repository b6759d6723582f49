import { infiniteQueryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import { refreshWorkspace, workspaceKey } from "@/features/files/queries";
import { noticesQuery } from "@/features/notices/queries";

export const lessonsQuery = (agentId: string, state: string) =>
  infiniteQueryOptions({
    queryKey: [...workspaceKey(agentId), "lessons", state],
    queryFn: ({ pageParam: pageToken }) =>
      received(
        api.GET("/api/v1/agents/{agentId}/lessons", {
          params: { path: { agentId }, query: { state, pageToken } },
        }),
      ),
    ...paging,
    select: ({ pages }) => pages.flatMap((page) => page.lessons),
  });

export const diffQuery = (agentId: string, lessonId: string) =>
  infiniteQueryOptions({
    queryKey: [...workspaceKey(agentId), "lesson", lessonId],
    queryFn: ({ pageParam: pageToken }) =>
      received(
        api.GET("/api/v1/agents/{agentId}/lessons/{lessonId}/diff", {
          params: { path: { agentId, lessonId }, query: { pageToken } },
        }),
      ),
    ...paging,
    select: ({ pages }) => pages.flatMap((page) => page.files),
  });

export type Verdict = "approve" | "reject" | "undo" | "undoWithLater";

export async function decide(agentId: string, lessonId: string, verdict: Verdict) {
  const params = { path: { agentId, lessonId } };
  if (verdict === "approve" || verdict === "reject") {
    await api.POST(`/api/v1/agents/{agentId}/lessons/{lessonId}/${verdict}`, { params });
  } else {
    const body = { withLater: verdict === "undoWithLater" };
    await api.POST("/api/v1/agents/{agentId}/lessons/{lessonId}/undo", { params, body });
  }
  await Promise.all([refreshWorkspace(agentId), invalidate(noticesQuery.queryKey)]);
}
