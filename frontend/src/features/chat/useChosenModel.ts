import { useKnownModel } from "@/features/models/useKnownModel";
import { useDraft } from "./drafts";
import { useChat } from "./useChat";

/** The model that the user picked for the next message or retry. Undefined leaves the conversation's as it is. */
export function useChosenModel(): string | undefined {
  const { modelId } = useDraft(useChat().draftKey);
  const known = useKnownModel(modelId ?? "");
  return modelId === undefined ? undefined : known;
}
