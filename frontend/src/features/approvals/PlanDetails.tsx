import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import type { Approval } from "@/api/types";
import { agentQuery } from "@/features/agents/queries";
import { AgentContext, useAgent } from "@/features/agents/useAgent";
import { viewOf } from "@/features/chat/toolView";
import { Loaded } from "@/features/requests/Loaded";
import { FileChip } from "@/features/files/FileLink";
import { contentQuery } from "@/features/files/queries";
import { Markdown } from "@/features/markdown/Markdown";
import { Grounds } from "@/features/rules/Grounds";
import { useText } from "./text";

export const isPlan = ({ tool }: Approval) => tool === "plan_exit";

/** What `plan_exit` asks the user to agree to. */
export function PlanDetails({ approval }: { approval: Approval }) {
  // Only the inbox's approvals name their agent, and only a chat's address does.
  const { agentId = approval.agentId } = useParams();
  const summary = viewOf(approval.tool, approval.arguments).body;
  return (
    <div className="grid grid-cols-1 gap-3 p-3.5">
      {summary && <p className="font-medium wrap-anywhere whitespace-pre-wrap">{summary}</p>}
      <Loaded query={useQuery({ ...agentQuery(agentId), refetchOnMount: false })}>
        {(agent) => (
          <AgentContext value={agent}>
            <Plan path={approval.target} />
          </AgentContext>
        )}
      </Loaded>
      <Grounds decision={approval.asked} shown={[approval.target]} />
    </div>
  );
}

function Plan({ path }: { path: string }) {
  const text = useText();
  return (
    <Loaded query={useQuery(contentQuery(useAgent().id, path))}>
      {(plan) =>
        plan.kind === "missing" ? (
          <p className="font-medium text-warning">{text.noPlan}</p>
        ) : (
          <>
            {plan.kind === "text" && (
              <div className="rounded-lg border bg-canvas px-3.5 py-3">
                <Markdown source={plan.source} />
              </div>
            )}
            <div className="flex">
              <FileChip path={path} />
            </div>
          </>
        )
      }
    </Loaded>
  );
}
