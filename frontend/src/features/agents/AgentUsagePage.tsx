import { Page } from "@/components/Page";
import { UsageReport } from "@/features/usage/UsageReport";
import { NeedsLevel } from "./NeedsLevel";
import { usePageText } from "./pageText";
import { useText } from "./text";
import { useAgent } from "./useAgent";

export function AgentUsagePage() {
  const text = useText();
  const names = usePageText();
  const agent = useAgent();
  return (
    <NeedsLevel least="edit">
      <Page title={names.usage} description={text.usageHint(agent.name)}>
        <UsageReport agentId={agent.id} />
      </Page>
    </NeedsLevel>
  );
}
