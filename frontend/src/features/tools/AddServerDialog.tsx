import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Choices } from "@/components/Choices";
import { Dialog } from "@/components/Dialog";
import { EmptyNote } from "@/components/Empty";
import { Checkbox } from "@/components/Field";
import { useAgent } from "@/features/agents/useAgent";
import { ActionForm } from "@/features/requests/ActionForm";
import { Loaded } from "@/features/requests/Loaded";
import { ConfigField } from "./ConfigField";
import { addServers, type Approved, catalogueQuery } from "./queries";
import { useText } from "./text";

const pasted = "pasted";

export function AddServerDialog({ onClose }: { onClose: () => void }) {
  const text = useText();
  const catalogue = useQuery(catalogueQuery);
  return (
    <Dialog wide title={text.add} onClose={onClose}>
      <Loaded query={catalogue}>
        {({ servers, catalogueOnly }) =>
          catalogueOnly && servers.length === 0 ? (
            <EmptyNote>{text.nothingApproved}</EmptyNote>
          ) : (
            <AddForm approved={servers} only={catalogueOnly} onDone={onClose} />
          )
        }
      </Loaded>
    </Dialog>
  );
}

function AddForm({ approved, only, onDone }: { approved: Approved[]; only: boolean; onDone: () => void }) {
  const text = useText();
  const agent = useAgent();
  const [source, setSource] = useState(approved.length === 0 ? pasted : undefined);
  const [config, setConfig] = useState("");
  const [personalKeys, setPersonalKeys] = useState(false);
  const options: Record<string, { label: string; hint: string }> = Object.fromEntries(
    approved.map(({ id, name, description, address }) => [id, { label: name, hint: description || address }]),
  );
  if (!only) options[pasted] = { label: text.another, hint: text.anotherHint };
  const add = () =>
    addServers(agent.id, source === pasted ? { config, personalKeys } : { approvedId: source });
  return (
    <ActionForm submitLabel={text.addIt} action={add} onDone={onDone}>
      {approved.length > 0 && (
        <Choices label={text.fromCatalogue} options={options} value={source} onChange={setSource} />
      )}
      {only && <p className="text-muted">{text.onlyThese}</p>}
      {source === pasted && (
        <>
          <ConfigField
            autoFocus={approved.length === 0}
            hint={text.configHint}
            value={config}
            onChange={({ target }) => setConfig(target.value)}
          />
          <Checkbox
            label={text.personalKeys}
            checked={personalKeys}
            onChange={({ target }) => setPersonalKeys(target.checked)}
          />
        </>
      )}
    </ActionForm>
  );
}
