import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import type { Host, Rule } from "@/api/types";
import { Button } from "@/components/Button";
import { EmptyNote } from "@/components/Empty";
import { Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { Loaded } from "@/features/requests/Loaded";
import { rulesQuery } from "@/features/rules/queries";
import { HostDialog } from "./HostDialog";
import { HostRow } from "./HostRow";
import { hostsQuery } from "./queries";
import { useText } from "./text";

const searchFrom = 8;

export function HostList() {
  const hosts = useQuery(hostsQuery);
  const rules = useQuery(rulesQuery("organisation"));
  return (
    <Loaded query={hosts}>
      {(list) => <Loaded query={rules}>{(loaded) => <Hosts hosts={list} rules={loaded} />}</Loaded>}
    </Loaded>
  );
}

function Hosts({ hosts, rules }: { hosts: Host[]; rules: Rule[] }) {
  const text = useText();
  const [query, setQuery] = useState("");
  const [adding, setAdding] = useState(false);
  const matches = hosts.filter(({ host }) => host.includes(query.toLowerCase()));
  const consentTo = ({ host }: Host) =>
    rules.find(
      ({ tool, pattern, behavior }) => tool === "@network" && behavior === "allow" && pattern === host,
    );
  return (
    <div className="grid grid-cols-1 gap-3">
      {(hosts.length >= searchFrom || query) && <SearchField label={text.search} onSearch={setQuery} />}
      {matches.length === 0 ? (
        <EmptyNote>{hosts.length === 0 ? text.none : text.noMatch}</EmptyNote>
      ) : (
        <Rows label={text.hosts}>
          {matches.map((host) => (
            <HostRow key={host.id} host={host} consent={consentTo(host)} />
          ))}
        </Rows>
      )}
      <Button icon={Plus} className="justify-self-start" onClick={() => setAdding(true)}>
        {text.add}
      </Button>
      {adding && <HostDialog onClose={() => setAdding(false)} />}
    </div>
  );
}
