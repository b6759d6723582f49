import { queryOptions } from "@tanstack/react-query";
import { api, received } from "@/api/client";
import { queryClient } from "@/api/queryClient";
import type { Received, Schemas } from "@/api/types";
import { refreshWorkspace, workspaceKey } from "@/features/files/queries";

export type Attempt = Received<Schemas["Attempt"]>;
export type Captured = Received<Schemas["CapturedCheck"]>;
export type Check = Received<Schemas["Check"]>;
export type CheckResult = Received<Schemas["CheckResult"]>;
export type Config = Received<Schemas["CheckConfig"]>;
export type Counts = Received<Schemas["TrialCounts"]>;
export type Plan = Schemas["TrialPlan"];
export type Trial = Received<Schemas["Trial"]>;
export type TrialCheck = Received<Schemas["TrialCheck"]>;

/** Where results come from: a trial, or what is cached for a plan. */
export type Source = { trialId: string } | { agentId: string; plan: Plan };

const progressInterval = 1000;

export const checksQuery = (agentId: string) =>
  queryOptions({
    queryKey: [...workspaceKey(agentId), "checks"],
    queryFn: async () =>
      (await received(api.GET("/api/v1/agents/{agentId}/checks", { params: { path: { agentId } } }))).checks,
  });

/** Not refreshed with the workspace: a form must save over the version that it showed. */
export const checkQuery = (agentId: string, path: string) =>
  queryOptions({
    queryKey: ["check", agentId, path],
    queryFn: () =>
      received(
        api.GET("/api/v1/agents/{agentId}/checks/case", { params: { path: { agentId }, query: { path } } }),
      ),
    staleTime: "static",
    gcTime: 0,
  });

/** What a check is made of: an answer, or feedback that a user attached. */
export type Origin = { runId: string } | { agentId: string; feedbackId: string };

/** Fetched anew for each form, since the feedback may have changed. */
export const captureQuery = (path: Origin) =>
  queryOptions({
    queryKey: ["captured-check", path],
    queryFn: () =>
      "runId" in path
        ? received(api.GET("/api/v1/runs/{runId}/check", { params: { path } }))
        : received(api.GET("/api/v1/agents/{agentId}/feedback/{feedbackId}/check", { params: { path } })),
    staleTime: "static",
    gcTime: 0,
  });

export async function saveCheck(agentId: string, body: Schemas["SaveCheckRequest"]) {
  await api.PUT("/api/v1/agents/{agentId}/checks/case", { params: { path: { agentId } }, body });
  await refreshWorkspace(agentId);
}

export async function deleteCheck(agentId: string, { path, version }: Check) {
  try {
    await api.DELETE("/api/v1/agents/{agentId}/checks/case", {
      params: { path: { agentId }, query: { path, version } },
    });
  } finally {
    void refreshWorkspace(agentId);
  }
}

const previewsKey = (agentId: string) => [...workspaceKey(agentId), "trial-preview"];

export const refreshPreviews = (agentId: string) =>
  queryClient.invalidateQueries({ queryKey: previewsKey(agentId) });

function fetchResults(source: Source, stepsOf: string): Promise<Trial> {
  if ("trialId" in source)
    return received(api.GET("/api/v1/trials/{trialId}", { params: { path: source, query: { stepsOf } } }));
  const { agentId, plan } = source;
  return received(
    api.POST("/api/v1/agents/{agentId}/trials/preview", {
      params: { path: { agentId } },
      body: { plan, stepsOf },
    }),
  );
}

/** Follows a trial until it ends. The check at the path `stepsOf` comes with its attempts' steps. */
export const resultsQuery = (source: Source, stepsOf = "") =>
  queryOptions({
    queryKey:
      "trialId" in source
        ? ["trial", source.trialId, stepsOf]
        : [...previewsKey(source.agentId), source.plan, stepsOf],
    queryFn: () => fetchResults(source, stepsOf),
    refetchInterval: ({ state }) =>
      state.data?.status === "running" && state.error === null && progressInterval,
  });

export async function startTrial(agentId: string, body: Plan) {
  const trial = await received(
    api.POST("/api/v1/agents/{agentId}/trials", { params: { path: { agentId } }, body }),
  );
  queryClient.setQueryData(resultsQuery({ trialId: trial.id }).queryKey, trial);
  return trial.id;
}

export const cancelTrial = (trialId: string) =>
  api.POST("/api/v1/trials/{trialId}/cancel", { params: { path: { trialId } } });
