import { useMutation } from "@tanstack/react-query";
import { ApiError } from "@/api/http";
import { saved } from "@/api/saving";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { replaceRun } from "../queries";
import { useChosenModel } from "../useChosenModel";
import { EffectsDialog } from "./EffectsDialog";

const hasEffects = (error: unknown) => error instanceof ApiError && error.reason === "has_effects";

/** Sends a run's message again, with new text if there is any. `question` asks first if the runs that go had effects. */
export function useReplace(runId: string, text?: string, onDone?: () => void) {
  const modelId = useChosenModel();
  const report = useErrorToast();
  const send = async (acceptEffects: boolean) => {
    await saved();
    await replaceRun(runId, { text, modelId, acceptEffects });
    onDone?.();
  };
  const { mutate, reset, error, isPending, isSuccess } = useMutation({
    mutationFn: () => send(false),
    onError(refusal) {
      if (!hasEffects(refusal)) report(refusal);
    },
  });
  return {
    start: () => mutate(),
    busy: isPending || isSuccess,
    question: hasEffects(error) && <EffectsDialog runId={runId} action={() => send(true)} onClose={reset} />,
  };
}
