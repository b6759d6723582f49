import { useState } from "react";
import type { Agent, Rule, Schemas } from "@/api/types";
import { Section } from "@/components/Page";
import { hasLevel } from "@/features/agents/levels";
import { updateAgent } from "@/features/agents/queries";
import { ChoiceForm } from "@/features/requests/ChoiceForm";
import { useModeText } from "./modeText";
import { RuleDialog } from "./RuleDialog";
import { RuleList } from "./RuleList";
import { useText } from "./text";

const isSame = (a: Rule, b: Rule) =>
  a.tool === b.tool && a.pattern === b.pattern && a.behavior === b.behavior;

/** The agent's own mode and rules, for those who may read its definition. */
export function DefinitionSections({ agent }: { agent: Agent }) {
  const text = useText();
  const modes = useModeText();
  const [adding, setAdding] = useState(false);
  if (!agent.permissions) return null;

  const { mode, rules } = agent.permissions;
  const edits = hasLevel(agent, "edit");
  // A save replaces the mode and every rule, so the etag keeps it from undoing another editor's.
  const save = (change: Schemas["AgentPermissions"]) =>
    updateAgent(agent.id, { etag: agent.etag, permissions: { mode, rules, ...change } });
  const remove = (rule: Rule) => save({ rules: rules.filter((other) => !isSame(other, rule)) });
  return (
    <>
      <Section title={text.mode} description={edits ? text.modeHint : text.asPublished}>
        <ChoiceForm
          label={text.whenNoRule}
          options={modes}
          stored={mode || "accept_edits"}
          readOnly={!edits}
          action={(chosen) => save({ mode: chosen })}
        />
      </Section>
      <Section title={text.agentRules} description={edits ? text.agentRulesHint : text.asPublished}>
        <RuleList
          label={text.agentRules}
          rules={rules}
          edit={edits ? { onAdd: () => setAdding(true), remove } : undefined}
        />
        <p className="mt-4 text-xs text-muted">{text.consent}</p>
      </Section>
      {adding && (
        <RuleDialog onAdd={(rule) => save({ rules: [...rules, rule] })} onClose={() => setAdding(false)} />
      )}
    </>
  );
}
