import { useQuery } from "@tanstack/react-query";
import { LockKeyhole, Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Empty, EmptyNote } from "@/components/Empty";
import { Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { Loaded } from "@/features/requests/Loaded";
import { secretsQuery } from "./queries";
import { SecretDialog } from "./SecretDialog";
import { SecretRow } from "./SecretRow";
import { useText } from "./text";

/** `scope` is `organisation`, `me` or an agent's id. */
export function SecretList({ scope }: { scope: string }) {
  const text = useText();
  const secrets = useQuery(secretsQuery(scope));
  const [query, setQuery] = useState("");
  const [adding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {text.add}
    </Button>
  );
  return (
    <div className="grid grid-cols-1 gap-4">
      <Loaded query={secrets}>
        {(list) => {
          if (list.length === 0)
            return (
              <Empty icon={LockKeyhole} title={text.none} hint={text.noneHint}>
                {add}
              </Empty>
            );
          const matches = list.filter(({ name, host }) =>
            `${name} ${host}`.toLowerCase().includes(query.toLowerCase()),
          );
          return (
            <>
              <div className="grid grid-cols-[1fr_auto] gap-2">
                <SearchField label={text.search} onSearch={setQuery} />
                {add}
              </div>
              {matches.length === 0 ? (
                <EmptyNote>{text.noMatch}</EmptyNote>
              ) : (
                <Rows label={text.secrets}>
                  {matches.map((secret) => (
                    <SecretRow key={secret.id} scope={scope} secret={secret} />
                  ))}
                </Rows>
              )}
            </>
          );
        }}
      </Loaded>
      {adding && <SecretDialog scope={scope} onClose={() => setAdding(false)} />}
    </div>
  );
}
