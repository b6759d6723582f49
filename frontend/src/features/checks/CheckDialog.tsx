import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Callout } from "@/components/Callout";
import { Dialog } from "@/components/Dialog";
import { TextField } from "@/components/Field";
import { ActionForm } from "@/features/requests/ActionForm";
import { Loaded } from "@/features/requests/Loaded";
import { useCommonText } from "@/i18n/common";
import { blankCheck, CheckFields } from "./CheckFields";
import { type Check, checkQuery, type Config, saveCheck } from "./queries";
import { useText } from "./text";

interface Props {
  agentId: string;
  onClose: () => void;
}

export function CheckDialog({ agentId, onClose }: Props) {
  const text = useText();
  return (
    <Dialog wide title={text.add} description={text.addHint} onClose={onClose}>
      <CheckForm agentId={agentId} initial={blankCheck} onDone={onClose} />
    </Dialog>
  );
}

export function EditCheckDialog({ agentId, check, onClose }: Props & { check: Check }) {
  const text = useText();
  const query = useQuery(checkQuery(agentId, check.path));
  return (
    <Dialog wide title={text.editTitle(check.name)} description={text.editHint} onClose={onClose}>
      <Loaded query={query}>
        {(stored) =>
          stored.config ? (
            <CheckForm agentId={agentId} initial={stored.config} stored={stored} onDone={onClose} />
          ) : (
            <Callout tone="danger" title={stored.problem} />
          )
        }
      </Loaded>
    </Dialog>
  );
}

interface FormProps {
  agentId: string;
  initial: Config;
  initialName?: string;
  /** The check that it replaces. */
  stored?: Check;
  onDone: () => void;
}

export function CheckForm({ agentId, initial, initialName = "", stored, onDone }: FormProps) {
  const text = useText();
  const common = useCommonText();
  const [name, setName] = useState(initialName);
  const [config, setConfig] = useState(initial);
  const path = stored?.path ?? `checks/${name.trim().replace(/\.ya?ml$/i, "")}.yaml`;
  return (
    <ActionForm
      submitLabel={stored ? common.save : common.create}
      action={() => saveCheck(agentId, { path, version: stored?.version, config })}
      onDone={onDone}
    >
      {!stored && (
        <TextField
          label={common.name}
          hint={text.nameHint}
          required
          maxLength={80}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      )}
      <CheckFields config={config} onChange={setConfig} />
    </ActionForm>
  );
}
