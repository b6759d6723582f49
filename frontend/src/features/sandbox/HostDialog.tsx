import { type ChangeEvent, useId, useState } from "react";
import type { Host, Rule } from "@/api/types";
import { Checkbox, TextField } from "@/components/Field";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { createRule, deleteRule } from "@/features/rules/queries";
import { useCommonText } from "@/i18n/common";
import { deleteHost, saveHost } from "./queries";
import { useText } from "./text";

interface Props {
  /** Without one, the dialog adds a host. */
  stored?: Host;
  consent?: Rule;
  onClose: () => void;
}

export function HostDialog({ stored, consent, onClose }: Props) {
  const text = useText();
  const common = useCommonText();
  const [host, setHost] = useState(stored?.host ?? "");
  const [flags, setFlags] = useState({
    sandbox: stored?.sandbox ?? true,
    registry: stored?.registry ?? false,
    private: stored?.private ?? false,
    unasked: consent !== undefined,
  });
  const bind = (name: keyof typeof flags) => ({
    checked: flags[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => setFlags({ ...flags, [name]: target.checked }),
  });
  // A host that is only private may be a network, which no rule can name.
  const offersRule = flags.sandbox || consent !== undefined;

  async function save() {
    const { sandbox, registry } = flags;
    const saved = await saveHost({ host: host.trim(), sandbox, registry, private: flags.private });
    const unasked = offersRule && flags.unasked;
    if (consent && (!unasked || consent.pattern !== saved.host)) await deleteRule("organisation", consent.id);
    if (unasked && consent?.pattern !== saved.host)
      await createRule("organisation", { tool: "@network", pattern: saved.host, behavior: "allow" });
    // Opening a bare name to commands stores it with a scheme, as another entry.
    if (stored && stored.id !== saved.id) await deleteHost(stored.id);
  }

  return (
    <ActionDialog title={stored?.host ?? text.add} submitLabel={common.save} action={save} onClose={onClose}>
      {!stored && (
        <TextField
          label={text.host}
          hint={text.hostHint}
          required
          autoCapitalize="none"
          spellCheck={false}
          value={host}
          onChange={({ target }) => setHost(target.value)}
        />
      )}
      <Flag label={text.forCommands} hint={text.forCommandsHint} {...bind("sandbox")} />
      <Flag label={text.registry} hint={text.registryHint} {...bind("registry")} />
      <Flag label={text.private} hint={text.privateHint} {...bind("private")} />
      {offersRule && <Flag label={text.unasked} hint={text.unaskedHint} {...bind("unasked")} />}
    </ActionDialog>
  );
}

function Flag({ hint, ...checkbox }: { hint: string } & Parameters<typeof Checkbox>[0]) {
  const id = useId();
  return (
    <div>
      <Checkbox aria-describedby={id} {...checkbox} />
      <p id={id} className="mt-0.5 pl-6 text-xs text-muted">
        {hint}
      </p>
    </div>
  );
}
