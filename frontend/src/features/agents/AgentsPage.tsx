import { useInfiniteQuery } from "@tanstack/react-query";
import { Plus, Rabbit } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import type { Agent } from "@/api/types";
import { Avatar } from "@/components/Avatar";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { ShowMore } from "@/components/ShowMore";
import { Loaded } from "@/features/feedback/Loaded";
import { NoModelNotice } from "@/features/models/NoModelNotice";
import { useFormat } from "@/i18n/format";
import { CreateAgentDialog } from "./CreateAgentDialog";
import { agentsQuery } from "./queries";
import { useText } from "./text";

export function AgentsPage() {
  const text = useText();
  const agents = useInfiniteQuery(agentsQuery);
  const [creating, setCreating] = useState(false);
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      {text.newAgent}
    </Button>
  );
  return (
    <Page title={text.agents} description={text.agentsHint} action={Boolean(agents.data?.length) && create}>
      <NoModelNotice />
      <Loaded query={agents}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={Rabbit} title={text.noAgents} hint={text.noAgentsHint}>
              {create}
            </Empty>
          ) : (
            <ul aria-label={text.agents} className="grid grid-cols-1 gap-3 lg:grid-cols-2">
              {list.map((agent) => (
                <AgentCard key={agent.id} agent={agent} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore query={agents} />
      {creating && <CreateAgentDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}

function AgentCard({ agent }: { agent: Agent }) {
  const text = useText();
  const format = useFormat();
  return (
    <li>
      <Link
        to={`/agents/${agent.id}/chat`}
        className="flex h-full gap-4 card p-4 transition hover:border-line-strong hover:shadow-sm"
      >
        <Avatar large name={agent.name} />
        <div className="flex min-w-0 flex-col gap-1">
          <h2 className="truncate text-base font-semibold">{agent.name}</h2>
          {agent.description && <p className="line-clamp-2 wrap-anywhere text-muted">{agent.description}</p>}
          <p className="mt-auto text-xs text-muted">{text.created(format.date(agent.createdAt))}</p>
        </div>
      </Link>
    </li>
  );
}
