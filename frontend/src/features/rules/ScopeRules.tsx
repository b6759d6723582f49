import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Loaded } from "@/features/requests/Loaded";
import { createRule, deleteRule, rulesQuery } from "./queries";
import { RuleDialog } from "./RuleDialog";
import { RuleList } from "./RuleList";

interface Props {
  /** `organisation`, or the id of a conversation or a schedule. */
  scope: string;
  label: string;
  readOnly?: boolean;
}

export function ScopeRules({ scope, label, readOnly }: Props) {
  const [adding, setAdding] = useState(false);
  return (
    <>
      <Loaded query={useQuery(rulesQuery(scope))}>
        {(rules) => (
          <RuleList
            label={label}
            rules={rules}
            edit={
              readOnly
                ? undefined
                : { onAdd: () => setAdding(true), remove: ({ id }) => deleteRule(scope, id) }
            }
          />
        )}
      </Loaded>
      {adding && <RuleDialog onAdd={(rule) => createRule(scope, rule)} onClose={() => setAdding(false)} />}
    </>
  );
}
