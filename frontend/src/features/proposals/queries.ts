import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Received, Schemas } from "@/api/types";
import { refreshWorkspace, workspaceKey } from "@/features/files/queries";
import { noticesQuery } from "@/features/notices/queries";

export type Proposal = Received<Schemas["Proposal"]>;
export type Details = Received<Schemas["GetProposalResponse"]>;

const progressInterval = 1000;

const at = (proposalId: string) => ({ params: { path: { proposalId } } });

export const proposalsQuery = (agentId: string, state: string) =>
  infiniteQueryOptions({
    queryKey: [...workspaceKey(agentId), "proposals", state],
    queryFn: ({ pageParam: pageToken }) =>
      received(
        api.GET("/api/v1/agents/{agentId}/proposals", {
          params: { path: { agentId }, query: { state, pageToken } },
        }),
      ),
    ...paging,
    select: ({ pages }) => pages.flatMap((page) => page.proposals),
  });

export const proposalQuery = (agentId: string, proposalId: string) =>
  queryOptions({
    queryKey: [...workspaceKey(agentId), "proposal", proposalId],
    queryFn: () => received(api.GET("/api/v1/proposals/{proposalId}", at(proposalId))),
    refetchInterval: ({ state }) =>
      state.data?.trialStatus === "running" && state.error === null && progressInterval,
  });

/** These two never refresh by themselves: what is sent or accepted must be what was read. */
export const previewQuery = (agentId: string, path: string) =>
  queryOptions({
    queryKey: ["proposal-preview", agentId, path],
    queryFn: () =>
      received(
        api.POST("/api/v1/agents/{agentId}/proposals/preview", {
          params: { path: { agentId } },
          body: { paths: [path] },
        }),
      ),
    staleTime: "static",
    gcTime: 0,
  });

export const diffQuery = (proposalId: string) =>
  queryOptions({
    queryKey: ["proposal-diff", proposalId],
    queryFn: () => received(api.GET("/api/v1/proposals/{proposalId}/diff", at(proposalId))),
    staleTime: Infinity,
    gcTime: 0,
  });

export async function readFile(proposalId: string, path: string) {
  const { content } = await received(
    api.GET("/api/v1/proposals/{proposalId}/file", { params: { path: { proposalId }, query: { path } } }),
  );
  return Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
}

export const textQuery = (proposalId: string, path: string) =>
  queryOptions({
    queryKey: ["proposal-file", proposalId, path],
    queryFn: async () => new TextDecoder().decode(await readFile(proposalId, path)),
    staleTime: "static",
    gcTime: 0,
  });

export async function propose(agentId: string, path: string, seen: string) {
  const made = await received(
    api.POST("/api/v1/agents/{agentId}/proposals", {
      params: { path: { agentId } },
      body: { paths: [path], seen },
    }),
  );
  await refreshWorkspace(agentId);
  return made;
}

export async function comment({ id, agentId }: Proposal, text: string) {
  await api.POST("/api/v1/proposals/{proposalId}/comments", { ...at(id), body: { text } });
  await invalidate(proposalQuery(agentId, id).queryKey);
}

export async function runChecks({ id, agentId }: Proposal) {
  await api.POST("/api/v1/proposals/{proposalId}/trial", at(id));
  await invalidate(proposalQuery(agentId, id).queryKey);
}

export const withdraw = ({ id }: Proposal) => api.DELETE("/api/v1/proposals/{proposalId}", at(id));

/** Shows the proposal afresh even after a refusal, which may be because it has changed. */
async function change({ id, agentId }: Proposal, request: Promise<unknown>) {
  try {
    await request;
  } finally {
    await Promise.all([
      refreshWorkspace(agentId),
      invalidate(diffQuery(id).queryKey),
      invalidate(noticesQuery.queryKey),
    ]);
  }
}

export const edit = (proposal: Proposal, body: Schemas["EditProposalRequest"]) =>
  change(proposal, api.POST("/api/v1/proposals/{proposalId}/edit", { ...at(proposal.id), body }));

export const accept = (proposal: Proposal, seen: string) =>
  change(proposal, api.POST("/api/v1/proposals/{proposalId}/accept", { ...at(proposal.id), body: { seen } }));

export const decline = (proposal: Proposal) =>
  change(proposal, api.POST("/api/v1/proposals/{proposalId}/decline", at(proposal.id)));
