import { Outlet, useParams } from "react-router";
import { Loaded } from "@/features/requests/Loaded";
import { AgentBar } from "./AgentBar";
import { AgentContext } from "./useAgent";
import { useCurrentAgent } from "./useCurrentAgent";

export function AgentScope() {
  const { agentId = "" } = useParams();
  return <Scope key={agentId} agentId={agentId} />;
}

function Scope({ agentId }: { agentId: string }) {
  return (
    <Loaded query={useCurrentAgent(agentId)}>
      {(agent) => (
        <AgentContext value={agent}>
          <AgentBar />
          <Outlet />
        </AgentContext>
      )}
    </Loaded>
  );
}
