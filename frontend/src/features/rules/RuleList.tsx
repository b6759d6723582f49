import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Rule } from "@/api/types";
import { Button, IconButton } from "@/components/Button";
import { EmptyNote } from "@/components/Empty";
import { Row, Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useCommonText } from "@/i18n/common";
import { lookUp } from "@/i18n/translations";
import { RuleLabel } from "./RuleLabel";
import { useText } from "./text";

interface Props {
  label: string;
  rules: Rule[];
  /** Without this, the list is only for reading. */
  edit?: { onAdd: () => void; remove: (rule: Rule) => Promise<unknown> };
}

const searchFrom = 8;

export function RuleList({ label, rules, edit }: Props) {
  const text = useText();
  const common = useCommonText();
  const [query, setQuery] = useState("");
  const [removing, setRemoving] = useState<Rule>();
  const matches = rules.filter(({ tool, pattern, agentName }) =>
    `${tool} ${pattern} ${agentName}`.toLowerCase().includes(query.toLowerCase()),
  );
  return (
    <div className="grid grid-cols-1 gap-3">
      {(rules.length >= searchFrom || query) && <SearchField label={text.search} onSearch={setQuery} />}
      {matches.length === 0 ? (
        <EmptyNote>{rules.length === 0 ? text.none : text.noMatch}</EmptyNote>
      ) : (
        <Rows label={label}>
          {matches.map((rule, index) => (
            <Row
              key={rule.id || index}
              title={<RuleLabel rule={rule} />}
              facts={[
                !rule.pattern && (lookUp(text.classes, rule.tool) ?? text.everyCall),
                rule.source === "user" && (rule.agentId ? text.onlyWith(rule.agentName) : text.allAgents),
              ]}
            >
              {edit && (
                <IconButton
                  icon={Trash2}
                  label={text.remove(`${rule.tool} ${rule.pattern}`.trim())}
                  onClick={() => setRemoving(rule)}
                />
              )}
            </Row>
          ))}
        </Rows>
      )}
      {edit && (
        <Button icon={Plus} className="justify-self-start" onClick={edit.onAdd}>
          {text.add}
        </Button>
      )}
      {edit && removing && (
        <ActionDialog
          danger
          title={text.confirmRemove}
          description={text.removeHint}
          submitLabel={common.delete}
          action={() => edit.remove(removing)}
          onClose={() => setRemoving(undefined)}
        >
          <RuleLabel rule={removing} />
        </ActionDialog>
      )}
    </div>
  );
}
