import { useState } from "react";
import { toast } from "sonner";
import { Callout } from "@/components/Callout";
import { TextField } from "@/components/Field";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useCommonText } from "@/i18n/common";
import { apiOf, type Draft, draftOf, withReading } from "./draft";
import { OpenApiPicker } from "./OpenApiPicker";
import { OperationList } from "./OperationList";
import { PairFields } from "./PairFields";
import { type HttpApiEntry, saveHttpApi } from "./queries";
import { useText } from "./text";
import { verbatim } from "./verbatim";

interface Props {
  agentId: string;
  /** Without one, the dialog adds an API. */
  stored?: HttpApiEntry;
  onClose: () => void;
}

export function ApiDialog({ agentId, stored, onClose }: Props) {
  const text = useText();
  const common = useCommonText();
  const [draft, setDraft] = useState(() => draftOf(stored?.api));
  // A refresh must not make this form's old values pass for edits of a newer version.
  const [version] = useState(stored?.version);
  const change = (changes: Partial<Draft>) => setDraft((current) => ({ ...current, ...changes }));

  async function save() {
    const moved = await saveHttpApi(agentId, { api: apiOf(draft), version });
    if (moved.length > 0) toast.success(text.moved(moved.join(", ")));
  }

  return (
    <ActionDialog
      wide
      title={stored?.api.name ?? text.add}
      description={text.addHint}
      submitLabel={common.save}
      action={save}
      onClose={onClose}
    >
      <OpenApiPicker
        agentId={agentId}
        onRead={(reading) => setDraft((current) => withReading(current, reading))}
      />
      {draft.notes.length > 0 && (
        <Callout tone="info" title={text.aboutFile} detail={draft.notes.join("\n")} />
      )}
      {!stored && (
        <TextField
          label={common.name}
          required
          maxLength={100}
          value={draft.name}
          onChange={({ target }) => change({ name: target.value })}
        />
      )}
      <TextField
        label={text.url}
        placeholder="https://billing.example.com/v1"
        {...verbatim}
        value={draft.url}
        onChange={({ target }) => change({ url: target.value })}
      />
      <PairFields pairs={draft.pairs} onChange={(pairs) => change({ pairs })} />
      <OperationList choices={draft.choices} onChange={(choices) => change({ choices })} />
    </ActionDialog>
  );
}
