import type { ReactNode } from "react";
import type { Rule } from "@/api/types";
import { SelectField, TextField } from "@/components/Field";
import { Options } from "@/components/Options";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useFields } from "@/hooks/useFields";
import { useDecisionText } from "./decisionText";
import { useText } from "./text";
import { useToolText } from "./toolText";

export type NewRule = Pick<Rule, "tool" | "pattern" | "behavior">;

interface Props {
  onAdd: (rule: NewRule) => Promise<unknown>;
  onClose: () => void;
  /** Further fields. */
  children?: ReactNode;
}

const verbatim = { autoCapitalize: "none", spellCheck: false };

function syntaxOf(tool: string) {
  if (tool === "execute") return "command";
  if (tool === "web_fetch" || tool === "@network") return "host";
  return /^@(read|write)$|_files?$/.test(tool) ? "path" : "argument";
}

export function RuleDialog({ onAdd, onClose, children }: Props) {
  const text = useText();
  const { behaviors } = useDecisionText();
  const tools = Object.entries({ ...useToolText(), ...text.classes });
  const { values, bind } = useFields({ behavior: "ask", tool: "execute", name: "", pattern: "" });
  const tool = values.tool || values.name.trim();
  return (
    <ActionDialog
      title={text.add}
      description={text.order}
      submitLabel={text.add}
      action={() => onAdd({ tool, pattern: values.pattern.trim(), behavior: values.behavior })}
      onClose={onClose}
    >
      <SelectField label={text.behavior} {...bind("behavior")}>
        <Options names={behaviors} />
      </SelectField>
      <SelectField label={text.tool} {...bind("tool")}>
        <Options names={Object.fromEntries(tools.map(([name, label]) => [name, `${label} (${name})`]))} />
        <option value="">{text.otherTool}</option>
      </SelectField>
      {!values.tool && (
        <TextField label={text.toolName} hint={text.toolNameHint} required {...verbatim} {...bind("name")} />
      )}
      <TextField
        label={text.pattern}
        hint={`${text.patternHints[syntaxOf(tool)]} ${text.emptyPattern}`}
        {...verbatim}
        {...bind("pattern")}
      />
      {children}
    </ActionDialog>
  );
}
