import { useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import type { User } from "@/api/types";
import { Button } from "@/components/Button";
import { Empty, EmptyNote } from "@/components/Empty";
import { Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { useUser } from "@/features/auth/useUser";
import { Loaded } from "@/features/requests/Loaded";
import { NewTokenDialog } from "./NewTokenDialog";
import { tokensQuery } from "./queries";
import { useText } from "./text";
import { TokenRow } from "./TokenRow";

export function TokenList({ owner }: { owner: User }) {
  const text = useText();
  const tokens = useQuery(tokensQuery(owner.id));
  const [query, setQuery] = useState("");
  const [creating, setCreating] = useState(false);
  const mayCreate = useUser().id === owner.id || owner.service;
  return (
    <div className="grid grid-cols-1 gap-4">
      <div className="flex gap-2 *:first:flex-1">
        <SearchField label={text.search} onSearch={setQuery} />
        {mayCreate && (
          <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            {text.newToken}
          </Button>
        )}
      </div>
      <Loaded query={tokens}>
        {(list) => {
          const matches = list.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()));
          if (list.length === 0) return <Empty icon={KeyRound} title={text.none} />;
          if (matches.length === 0) return <EmptyNote>{text.noMatch}</EmptyNote>;
          return (
            <Rows label={text.tokens}>
              {matches.map((token) => (
                <TokenRow key={token.id} userId={owner.id} token={token} />
              ))}
            </Rows>
          );
        }}
      </Loaded>
      {creating && <NewTokenDialog owner={owner} onClose={() => setCreating(false)} />}
    </div>
  );
}
