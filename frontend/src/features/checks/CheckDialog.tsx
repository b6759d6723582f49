import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Callout } from "@/components/Callout";
import { Dialog } from "@/components/Dialog";
import { TextField } from "@/components/Field";
import { ActionForm } from "@/features/feedback/ActionForm";
import { Loaded } from "@/features/feedback/Loaded";
import { useCommonText } from "@/i18n/common";
import { blankCheck, CheckFields } from "./CheckFields";
import { type Check, checkQuery, type Config, saveCheck } from "./queries";
import { useText } from "./text";

interface Props {
  agentId: string;
  onClose: () => void;
}

/** Adds a check, which may start from a draft of one. */
export function CheckDialog({ initial = blankCheck, ...props }: Props & { initial?: Config }) {
  const text = useText();
  return (
    <Dialog wide title={text.add} description={text.addHint} onClose={props.onClose}>
      <CheckForm initial={initial} {...props} />
    </Dialog>
  );
}

export function EditCheckDialog({ check, ...props }: Props & { check: Check }) {
  const text = useText();
  const query = useQuery(checkQuery(props.agentId, check.path));
  return (
    <Dialog wide title={text.editTitle(check.name)} description={text.editHint} onClose={props.onClose}>
      <Loaded query={query}>
        {(stored) =>
          stored.config ? (
            <CheckForm initial={stored.config} stored={stored} {...props} />
          ) : (
            <Callout tone="danger" title={stored.problem} />
          )
        }
      </Loaded>
    </Dialog>
  );
}

function CheckForm({ agentId, initial, stored, onClose }: Props & { initial: Config; stored?: Check }) {
  const text = useText();
  const common = useCommonText();
  const [name, setName] = useState("");
  const [config, setConfig] = useState(initial);
  const path = stored?.path ?? `checks/${name.trim().replace(/\.ya?ml$/i, "")}.yaml`;
  return (
    <ActionForm
      submitLabel={stored ? common.save : common.create}
      action={() => saveCheck(agentId, { path, version: stored?.version, config })}
      onDone={onClose}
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
