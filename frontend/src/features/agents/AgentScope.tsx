import { useQuery } from "@tanstack/react-query";
import { Outlet, useParams } from "react-router";
import { Loaded } from "@/features/feedback/Loaded";
import { agentQuery } from "./queries";
import { AgentContext } from "./useAgent";

export function AgentScope() {
  const { agentId = "" } = useParams();
  return (
    <Loaded query={useQuery(agentQuery(agentId))}>
      {(agent) => (
        <AgentContext key={agent.id} value={agent}>
          <Outlet />
        </AgentContext>
      )}
    </Loaded>
  );
}
