import { useInfiniteQuery, type UseInfiniteQueryResult } from "@tanstack/react-query";
import { Plus, Rabbit, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import type { Agent } from "@/api/types";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { SearchField } from "@/components/SearchField";
import { NoModelNotice } from "@/features/models/NoModelNotice";
import { LoadedList } from "@/features/requests/LoadedList";
import { AgentCard } from "./AgentCard";
import { agentsQuery } from "./queries";
import { useText } from "./text";

export function AgentsPage() {
  const text = useText();
  const [query, setQuery] = useState("");
  const navigate = useNavigate();
  const mine = useInfiniteQuery(agentsQuery("me", query));
  const shared = useInfiniteQuery(agentsQuery("others", query));
  // A placeholder is the last search's result, which says nothing of whether there are agents.
  const none = !query && [mine, shared].every((list) => list.data?.length === 0 && !list.isPlaceholderData);
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => void navigate("/new")}>
      {text.newAgent}
    </Button>
  );
  return (
    <Page
      title={text.agents}
      description={text.agentsHint}
      action={
        <div className="flex gap-2">
          <Link
            to="/bin"
            className="flex h-9 items-center gap-2 rounded-lg px-3 font-medium text-muted hover:bg-hover hover:text-ink"
          >
            <Trash2 />
            {text.bin}
          </Link>
          {!none && create}
        </div>
      }
    >
      <NoModelNotice />
      {none ? (
        <Empty icon={Rabbit} title={text.noAgents} hint={text.noAgentsHint}>
          {create}
        </Empty>
      ) : (
        <>
          <SearchField label={text.search} onSearch={setQuery} />
          <Shelf title={text.mine} agents={mine} empty={query ? text.noMatch : text.noneMine} />
          <Shelf title={text.shared} agents={shared} empty={query ? text.noMatch : text.noneShared} />
        </>
      )}
    </Page>
  );
}

interface ShelfProps {
  title: string;
  agents: UseInfiniteQueryResult<Agent[]>;
  empty: string;
}

function Shelf({ title, agents, empty }: ShelfProps) {
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-3">
      <h2 className="text-base font-semibold">{title}</h2>
      <LoadedList query={agents} empty={empty}>
        {(list) => (
          <ul className="grid grid-cols-1 gap-3 lg:grid-cols-2">
            {list.map((agent) => (
              <AgentCard key={agent.id} agent={agent} />
            ))}
          </ul>
        )}
      </LoadedList>
    </section>
  );
}
