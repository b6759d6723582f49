import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Section } from "@/components/Page";
import { Rows } from "@/components/Row";
import { LoadedList } from "@/features/requests/LoadedList";
import { ApiDialog } from "./ApiDialog";
import { ApiRow } from "./ApiRow";
import { httpApisQuery } from "./queries";
import { useText } from "./text";

/** A section that lists an agent's HTTP tools, and saves each change to its draft at once. */
export function HttpTools({ agentId, readOnly = false }: { agentId: string; readOnly?: boolean }) {
  const text = useText();
  const entries = useQuery(httpApisQuery(agentId));
  const [adding, setAdding] = useState(false);
  return (
    <Section title={text.httpTools} description={text.httpToolsHint}>
      <div className="grid grid-cols-1 gap-3">
        <LoadedList query={entries} empty={text.none}>
          {(list) => (
            <Rows label={text.apis}>
              {list.map((entry) => (
                <ApiRow key={entry.api.name} agentId={agentId} entry={entry} readOnly={readOnly} />
              ))}
            </Rows>
          )}
        </LoadedList>
        {!readOnly && (
          <Button icon={Plus} className="justify-self-start" onClick={() => setAdding(true)}>
            {text.add}
          </Button>
        )}
        {adding && <ApiDialog agentId={agentId} onClose={() => setAdding(false)} />}
      </div>
    </Section>
  );
}
