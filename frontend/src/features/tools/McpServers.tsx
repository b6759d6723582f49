import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { EmptyNote } from "@/components/Empty";
import { Rows } from "@/components/Row";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { AddServerDialog } from "./AddServerDialog";
import { serversQuery } from "./queries";
import { ServerRow } from "./ServerRow";
import { useText } from "./text";

/** The open agent's MCP servers, without a heading. Each change is saved to the draft at once. */
export function McpServers() {
  const text = useText();
  const agent = useAgent();
  const query = useQuery(serversQuery(agent.id));
  const [adding, setAdding] = useState(false);
  return (
    <Loaded query={query}>
      {({ servers, problem }) => (
        <div className="grid grid-cols-1 gap-3">
          {problem && <Callout tone="danger" title={text.unreadable} detail={problem} />}
          {!problem && servers.length === 0 && (
            <EmptyNote>{hasLevel(agent, "fork") ? text.none : text.noneToConnect}</EmptyNote>
          )}
          {servers.length > 0 && (
            <Rows label={text.servers}>
              {servers.map((server) => (
                <ServerRow key={server.name} server={server} />
              ))}
            </Rows>
          )}
          {hasLevel(agent, "edit") && !problem && (
            <Button icon={Plus} className="justify-self-start" onClick={() => setAdding(true)}>
              {text.add}
            </Button>
          )}
          {adding && <AddServerDialog onClose={() => setAdding(false)} />}
        </div>
      )}
    </Loaded>
  );
}
