import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Received, Schemas } from "@/api/types";

export type Feedback = Received<Schemas["Feedback"]>;
export type AttachedFeedback = Received<Schemas["AttachedFeedback"]>;

async function listFeedback(conversationId: string, pageToken = ""): Promise<Feedback[]> {
  const params = { path: { conversationId }, query: { pageToken, pageSize: 200 } };
  const page = await received(api.GET("/api/v1/conversations/{conversationId}/feedback", { params }));
  const rest = page.nextPageToken ? await listFeedback(conversationId, page.nextPageToken) : [];
  return [...page.feedback, ...rest];
}

/** Shared by all of a conversation's answers, so that a new one costs no request. */
export const feedbackQuery = (conversationId: string) =>
  queryOptions({
    queryKey: ["feedback", conversationId],
    queryFn: () => listFeedback(conversationId),
    staleTime: Infinity,
    refetchOnWindowFocus: "always",
    gcTime: 0,
  });

export const exchangeQuery = (runId: string) =>
  queryOptions({
    queryKey: ["exchange", runId],
    queryFn: () => received(api.GET("/api/v1/runs/{runId}/exchange", { params: { path: { runId } } })),
    gcTime: 0,
  });

export async function giveFeedback(runId: string, body: Schemas["GiveFeedbackRequest"]) {
  await api.PUT("/api/v1/runs/{runId}/feedback", { params: { path: { runId } }, body });
  await invalidate(["feedback"]);
}

export async function withdrawFeedback(runId: string) {
  await api.DELETE("/api/v1/runs/{runId}/feedback", { params: { path: { runId } } });
  await invalidate(["feedback"]);
}

export const attachedQuery = (agentId: string, resolved: boolean) =>
  infiniteQueryOptions({
    queryKey: ["attached-feedback", agentId, resolved],
    queryFn: ({ pageParam: pageToken }) =>
      received(
        api.GET("/api/v1/agents/{agentId}/feedback", {
          params: { path: { agentId }, query: { resolved, pageToken, pageSize: 5 } },
        }),
      ),
    ...paging,
    select: ({ pages }) => pages.flatMap((page) => page.feedback),
  });

export async function resolveFeedback(agentId: string, feedbackId: string, resolved: boolean) {
  try {
    await api.PATCH("/api/v1/agents/{agentId}/feedback/{feedbackId}", {
      params: { path: { agentId, feedbackId } },
      body: { resolved },
    });
  } finally {
    // Its author may have taken it back meanwhile.
    await invalidate(["attached-feedback", agentId]);
  }
}
