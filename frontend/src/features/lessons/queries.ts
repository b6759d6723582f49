import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Received, Schemas } from "@/api/types";
import { refreshWorkspace, workspaceKey } from "@/features/files/queries";
import { noticesQuery } from "@/features/notices/queries";

export type Lesson = Received<Schemas["Lesson"]>;

const followInterval = 1000;

/** Whether it will change with nothing done by its user. */
export const moving = ({ state, outcome, unfinished }: Lesson) =>
  state === "testing" || outcome === "pending" || (state === "waiting" && unfinished);

export const lessonQuery = (agentId: string, lessonId: string) =>
  queryOptions({
    queryKey: [...workspaceKey(agentId), "lesson-state", lessonId],
    queryFn: () =>
      received(
        api.GET("/api/v1/agents/{agentId}/lessons/{lessonId}", { params: { path: { agentId, lessonId } } }),
      ),
    refetchInterval: ({ state: { error, data } }) =>
      error === null && !!data && moving(data) && followInterval,
  });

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

/** A diff that was read while the lesson's run could add to it is never shown as the one to approve. */
export const diffQuery = (agentId: string, { id: lessonId, unfinished }: Lesson) =>
  infiniteQueryOptions({
    queryKey: [...workspaceKey(agentId), "lesson", lessonId, unfinished],
    queryFn: ({ pageParam: pageToken }) =>
      received(
        api.GET("/api/v1/agents/{agentId}/lessons/{lessonId}/diff", {
          params: { path: { agentId, lessonId }, query: { pageToken } },
        }),
      ),
    ...paging,
    select: ({ pages }) => pages.flatMap((page) => page.files),
  });

export const refreshLessons = (agentId: string) =>
  Promise.all([refreshWorkspace(agentId), invalidate(noticesQuery.queryKey)]);

export type Verdict = "test" | "approve" | "approveAnyway" | "reject" | "undo" | "undoWithLater";

export async function decide(agentId: string, lessonId: string, verdict: Verdict) {
  const params = { path: { agentId, lessonId } };
  if (verdict === "test" || verdict === "reject") {
    await api.POST(`/api/v1/agents/{agentId}/lessons/{lessonId}/${verdict}`, { params });
  } else if (verdict === "approve" || verdict === "approveAnyway") {
    const body = { despiteChecks: verdict === "approveAnyway" };
    await api.POST("/api/v1/agents/{agentId}/lessons/{lessonId}/approve", { params, body });
  } else {
    const body = { withLater: verdict === "undoWithLater" };
    await api.POST("/api/v1/agents/{agentId}/lessons/{lessonId}/undo", { params, body });
  }
  await refreshLessons(agentId);
}
