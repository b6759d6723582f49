import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Choices } from "@/components/Choices";
import { Checkbox, SelectField, TextArea, TextField } from "@/components/Field";
import { Loaded } from "@/features/feedback/Loaded";
import { RevealDialog } from "@/features/feedback/RevealDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { lookUp } from "@/i18n/translations";
import { type Channel, createChannel, kindsQuery, updateChannel } from "./queries";
import { useText } from "./text";

interface Props {
  agentId: string;
  /** The channel to change. Without one, the dialog adds a channel. */
  stored?: Channel;
  onClose: () => void;
}

export function ChannelDialog({ agentId, stored, onClose }: Props) {
  const text = useText();
  const common = useCommonText();
  const kinds = useQuery(kindsQuery);
  const before = stored?.config;
  const { values, bind } = useFields({
    kind: stored?.kind ?? "webhook",
    name: before?.name ?? "",
    addresses: before?.addresses.join("\n") ?? "",
  });
  const [settings, setSettings] = useState<Record<string, string | undefined>>(before?.settings ?? {});
  const [guests, setGuests] = useState(before?.guests ?? false);
  const [bots, setBots] = useState(before?.bots ?? false);
  const [renew, setRenew] = useState(false);
  const fields = kinds.data?.find(({ name }) => name === values.kind)?.fields ?? [];

  async function save() {
    const config = {
      name: values.name,
      settings: Object.fromEntries(fields.map(({ name }) => [name, settings[name] ?? ""])),
      guests,
      bots,
      addresses: values.addresses.split("\n").filter((line) => line.trim()),
    };
    const { secrets } = await (stored
      ? updateChannel(agentId, stored.id, config, renew)
      : createChannel(agentId, values.kind, config));
    const [made] = Object.entries(secrets);
    return (
      made && { title: text.saved, description: text.secretHint, label: labelOf(made[0]), value: made[1] }
    );
  }
  const labelOf = (field: string) => lookUp(text.fields, field)?.label ?? field;

  return (
    <RevealDialog
      wide
      title={before ? text.editTitle(before.name) : text.add}
      description={stored?.status.state === "stopped" ? text.takeOverHint : text.payHint}
      submitLabel={stored ? common.save : common.create}
      action={save}
      onClose={onClose}
    >
      <Loaded query={kinds}>
        {(all) => (
          <div className="grid gap-4 sm:grid-cols-2 sm:[&>:nth-child(3)]:col-span-2">
            <SelectField label={text.kind} disabled={!!stored} {...bind("kind")}>
              {all.map(({ name }) => (
                <option key={name} value={name}>
                  {lookUp(text.kinds, name) ?? name}
                </option>
              ))}
            </SelectField>
            <TextField label={common.name} required {...bind("name")} />
            {fields.map(({ name, secret, required }) => (
              <TextField
                key={name}
                label={labelOf(name)}
                hint={secret && stored ? text.keptHint : lookUp(text.fields, name)?.hint}
                required={required && !(secret && stored)}
                spellCheck={false}
                {...(secret && { type: "password", autoComplete: "new-password" })}
                value={settings[name] ?? ""}
                onChange={({ target }) => setSettings({ ...settings, [name]: target.value })}
              />
            ))}
          </div>
        )}
      </Loaded>
      {stored && (
        <Checkbox label={text.renew} checked={renew} onChange={({ target }) => setRenew(target.checked)} />
      )}
      <Choices
        label={text.audience}
        options={text.audiences}
        value={guests ? "guests" : "linked"}
        onChange={(audience) => setGuests(audience === "guests")}
      />
      <Checkbox label={text.bots} checked={bots} onChange={({ target }) => setBots(target.checked)} />
      <TextArea
        label={text.addresses}
        hint={text.addressesHint}
        rows={2}
        spellCheck={false}
        {...bind("addresses")}
      />
    </RevealDialog>
  );
}
