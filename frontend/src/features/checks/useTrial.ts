import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { cancelTrial, type Plan, refreshPreviews, resultsQuery, startTrial } from "./queries";

/** What is cached for a plan, and the trial of it that the user starts or has left running. Only `start` spends anything. */
export function useTrial(agentId: string, plan: Plan) {
  const preview = useQuery(resultsQuery({ agentId, plan }));
  const [followed, follow] = useState("");
  const trialId = followed || (preview.data?.id ?? "");
  const current = useQuery({ ...resultsQuery({ trialId }), enabled: trialId !== "" });
  const trial = current.data;
  // Once it has ended the preview no longer names it, and only it knows what could not be made.
  if (trial && followed === "") follow(trial.id);

  const endedAt = trial?.endedAt;
  useEffect(() => {
    if (endedAt) void refreshPreviews(agentId);
  }, [agentId, endedAt]);

  const start = useMutation({
    mutationFn: (choice: Pick<Plan, "checks" | "fresh">) => startTrial(agentId, { ...plan, ...choice }),
    onSuccess: (started) => follow(started),
  });
  const cancel = useMutation({ mutationFn: () => cancelTrial(trialId) });
  return {
    preview,
    trial,
    running: start.isPending || (trial?.status === "running" && !current.error),
    error: start.error ?? cancel.error ?? current.error,
    start: start.mutate,
    cancel: () => cancel.mutate(),
  };
}

export type Trying = ReturnType<typeof useTrial>;
