import { infiniteQueryOptions, keepPreviousData, queryOptions, skipToken } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { saveAs } from "@/api/download";
import { invalidate } from "@/api/queryClient";
import type { Schemas } from "@/api/types";
import { refreshApprovals } from "@/features/approvals/queries";

export const conversationsQuery = (agentId: string, pinned?: true) =>
  infiniteQueryOptions({
    queryKey: ["conversations", "list", agentId, pinned],
    queryFn: ({ pageParam: pageToken }) =>
      received(
        api.GET("/api/v1/agents/{agentId}/conversations", {
          params: { path: { agentId }, query: { pageToken, pinned, pageSize: pinned && 200 } },
        }),
      ),
    ...paging,
    select: ({ pages }) => pages.flatMap((page) => page.conversations),
  });

export const hitsQuery = (agentId: string, q: string) =>
  queryOptions({
    queryKey: ["conversations", "search", agentId, q],
    queryFn: ({ signal }) =>
      received(
        api.GET("/api/v1/agents/{agentId}/conversations/search", {
          params: { path: { agentId }, query: { q } },
          signal,
        }),
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

export const conversationQuery = (conversationId: string | undefined) =>
  queryOptions({
    queryKey: ["conversations", "one", conversationId],
    queryFn: conversationId
      ? () =>
          received(
            api.GET("/api/v1/conversations/{conversationId}", { params: { path: { conversationId } } }),
          )
      : skipToken,
  });

export const refreshConversations = () => invalidate(["conversations"]);

export function createConversation(agentId: string, body: Schemas["CreateConversationRequest"]) {
  return received(
    api.POST("/api/v1/agents/{agentId}/conversations", {
      params: { path: { agentId } },
      body,
    }),
  );
}

async function updateConversation(conversationId: string, body: Schemas["UpdateConversationRequest"]) {
  await api.PATCH("/api/v1/conversations/{conversationId}", { params: { path: { conversationId } }, body });
  await refreshConversations();
}

export const renameConversation = (id: string, title: string) => updateConversation(id, { title });

export const pinConversation = (id: string, pinned: boolean) => updateConversation(id, { pinned });

export const setConversationMode = (id: string, permissionMode: string) =>
  updateConversation(id, { permissionMode });

export async function exportConversation(conversationId: string, name: string, format: "markdown" | "jsonl") {
  const { data = new Blob() } = await api.GET("/api/v1/conversations/{conversationId}/export", {
    params: { path: { conversationId }, query: { format } },
    parseAs: "blob",
    cache: "no-store",
  });
  saveAs(data, `${name.slice(0, 60)}.${format === "markdown" ? "md" : format}`);
}

export async function deleteConversation(conversationId: string) {
  await api.DELETE("/api/v1/conversations/{conversationId}", { params: { path: { conversationId } } });
  void refreshConversations();
  void refreshApprovals();
}
