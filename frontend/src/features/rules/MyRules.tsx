import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Checkbox } from "@/components/Field";
import { Loaded } from "@/features/requests/Loaded";
import { createRule, deleteRule, rulesQuery } from "./queries";
import { RuleDialog } from "./RuleDialog";
import { RuleList } from "./RuleList";
import { useText } from "./text";

/** The user's rules. Given an agent, only those that hold with it, and a new one can be limited to it. */
export function MyRules({ agentId }: { agentId?: string }) {
  const text = useText();
  const [adding, setAdding] = useState(false);
  const [limited, setLimited] = useState(true);
  return (
    <>
      <Loaded query={useQuery(rulesQuery("me"))}>
        {(rules) => (
          <RuleList
            label={text.myRules}
            rules={rules.filter((rule) => !agentId || !rule.agentId || rule.agentId === agentId)}
            edit={{ onAdd: () => setAdding(true), remove: ({ id }) => deleteRule("me", id) }}
          />
        )}
      </Loaded>
      {adding && (
        <RuleDialog
          onAdd={(rule) => createRule("me", { ...rule, agentId: limited ? agentId : undefined })}
          onClose={() => {
            setAdding(false);
            setLimited(true);
          }}
        >
          {agentId ? (
            <Checkbox
              label={text.onlyThisAgent}
              checked={limited}
              onChange={({ target }) => setLimited(target.checked)}
            />
          ) : (
            <p className="text-muted">{text.forAllAgents}</p>
          )}
        </RuleDialog>
      )}
    </>
  );
}
