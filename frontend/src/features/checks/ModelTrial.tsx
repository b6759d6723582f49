import { useText } from "./text";
import { TrialPanel } from "./TrialPanel";

/** The draft on its own model, beside the draft on one that is chosen and not yet saved. */
export function ModelTrial({ agentId, modelId }: { agentId: string; modelId: string }) {
  const text = useText();
  return <TrialPanel agentId={agentId} plan={{ modelId }} labels={text.modelSides} />;
}
