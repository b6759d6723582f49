import { infiniteQueryOptions, queryOptions, skipToken } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { queryClient } from "@/api/queryClient";
import type { Schemas } from "@/api/types";
import { refreshConversations } from "@/features/conversations/queries";
import { refreshActivity } from "@/features/notices/queries";
import { emptyTranscript, type Transcript, withOlder } from "./transcript";

export function getHistory(conversationId: string, pageToken: string, pageSize = 200, replacedBy?: number) {
  const params = { path: { conversationId }, query: { pageToken, pageSize, replacedBy } };
  return received(api.GET("/api/v1/conversations/{conversationId}/history", { params }));
}

async function getTail(conversationId: string) {
  return withOlder(emptyTranscript, await getHistory(conversationId, ""));
}

/** Fetched once. The journal only grows, and the event stream brings what is new. */
export const transcriptQuery = (conversationId: string | undefined) =>
  queryOptions({
    queryKey: ["transcript", conversationId],
    queryFn: conversationId ? () => getTail(conversationId) : skipToken,
    staleTime: "static",
    structuralSharing: false,
  });

export function readTranscript(conversationId: string): Transcript {
  return queryClient.getQueryData(transcriptQuery(conversationId).queryKey) ?? emptyTranscript;
}

export function updateTranscript(conversationId: string, update: (transcript: Transcript) => Transcript) {
  queryClient.setQueryData(transcriptQuery(conversationId).queryKey, (current) => current && update(current));
}

/** A new conversation has no history to fetch. Its stream brings everything, as it happens. */
export function startTranscript(conversationId: string) {
  queryClient.setQueryData(transcriptQuery(conversationId).queryKey, (current) => current ?? emptyTranscript);
}

export async function reloadTranscript(conversationId: string) {
  const tail = await getTail(conversationId);
  updateTranscript(conversationId, () => tail);
}

export async function loadOlder(conversationId: string) {
  const page = await getHistory(conversationId, readTranscript(conversationId).olderToken);
  updateTranscript(conversationId, (transcript) => withOlder(transcript, page));
}

/** Goes back until a run is loaded whole, or there is nothing older. */
export async function loadBackTo(conversationId: string, runId: string, signal: AbortSignal) {
  for (;;) {
    const { runs, olderToken } = readTranscript(conversationId);
    if (signal.aborted || !olderToken || runs.some(({ id, message }) => id === runId && message)) return;
    await loadOlder(conversationId);
  }
}

/** What the message with this number took the place of. */
export const replacedQuery = (conversationId: string, seq: number) =>
  infiniteQueryOptions({
    queryKey: ["transcript", conversationId, "replaced", seq],
    queryFn: ({ pageParam }) => getHistory(conversationId, pageParam, undefined, seq),
    ...paging,
    select: ({ pages }) => pages.reduce(withOlder, emptyTranscript),
    gcTime: 0,
  });

const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

function noteSent() {
  void refreshConversations();
  void refreshActivity();
}

export const promptQuery = (conversationId: string) =>
  queryOptions({
    queryKey: ["prompt", conversationId],
    queryFn: () =>
      received(
        api.GET("/api/v1/conversations/{conversationId}/prompt", { params: { path: { conversationId } } }),
      ),
    gcTime: 0,
  });

export async function sendMessage(
  conversationId: string,
  body: Schemas["SendMessageRequest"],
  idempotencyKey: string,
) {
  await api.POST("/api/v1/conversations/{conversationId}/messages", {
    params: { path: { conversationId } },
    headers: { "Idempotency-Key": idempotencyKey },
    body: { ...body, timeZone: timeZone() },
  });
  noteSent();
}

export async function cancelRun(runId: string) {
  await api.POST("/api/v1/runs/{runId}/cancel", { params: { path: { runId } } });
}

export async function retryRun(runId: string, modelId: string | undefined) {
  await api.POST("/api/v1/runs/{runId}/retry", { params: { path: { runId } }, body: { modelId } });
  noteSent();
}

export async function replaceRun(runId: string, body: Schemas["ReplaceRunRequest"]) {
  await api.POST("/api/v1/runs/{runId}/replace", {
    params: { path: { runId } },
    body: { ...body, timeZone: timeZone() },
  });
  noteSent();
}
