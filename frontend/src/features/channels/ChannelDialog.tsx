import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Choices } from "@/components/Choices";
import { Checkbox, SelectField, TextArea, TextField } from "@/components/Field";
import { Loaded } from "@/features/requests/Loaded";
import { RevealDialog } from "@/features/requests/RevealDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { lookUp } from "@/i18n/translations";
import { type FieldText, useKindText } from "./kindText";
import { type Channel, type ChannelKind, createChannel, kindsQuery, updateChannel } from "./queries";
import { SettingField } from "./SettingField";
import { useText } from "./text";

interface Props {
  agentId: string;
  /** The channel to change. Without one, the dialog adds a channel. */
  stored?: Channel;
  onClose: () => void;
}

type Settings = Record<string, string | undefined>;

/** The fields that apply, given the choices that have been made. */
function fieldsOf(kind: ChannelKind | undefined, settings: Settings) {
  const all = kind?.fields ?? [];
  const chosen = (name: string) => settings[name] ?? all.find((field) => field.name === name)?.defaultValue;
  return all.filter(({ whenField, whenValue }) => !whenField || chosen(whenField) === whenValue);
}

export function ChannelDialog({ agentId, stored, onClose }: Props) {
  const text = useText();
  const common = useCommonText();
  const textOf = useKindText();
  const kinds = useQuery(kindsQuery);
  const before = stored?.config;
  const { values, bind } = useFields({
    name: before?.name ?? "",
    addresses: before?.addresses.join("\n") ?? "",
  });
  const [kindName, setKindName] = useState(stored?.kind ?? "");
  const [settings, setSettings] = useState<Settings>(before?.settings ?? {});
  const [guests, setGuests] = useState(before?.guests ?? "nobody");
  const [bots, setBots] = useState(before?.bots ?? false);
  const [renew, setRenew] = useState(false);
  const kind = kinds.data?.find(({ name }) => name === kindName);
  const kindText = textOf(kindName);
  const fields = fieldsOf(kind, settings);
  const fieldText = (name: string): FieldText =>
    lookUp({ ...text.fields, ...kindText.fields }, name) ?? { label: name };

  function choose(name: string) {
    setKindName(name);
    // One vendor's secret must not be sent to another.
    setSettings({});
    setGuests("nobody");
  }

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
      : createChannel(agentId, kindName, config));
    const [made] = Object.entries(secrets);
    const description = kindText.secretHint ?? "";
    return made && { title: text.saved, description, label: fieldText(made[0]).label, value: made[1] };
  }

  const { nobody, members, anyone } = text.audiences;
  const stopped = stored?.status.state === "stopped";
  return (
    <RevealDialog
      wide
      title={before ? text.editTitle(before.name) : text.add}
      description={stopped ? text.takeOverHint : text.payHint}
      submitLabel={stored ? common.save : common.create}
      action={save}
      onClose={onClose}
    >
      <Loaded query={kinds}>
        {(all) => (
          <div className="grid gap-4 sm:grid-cols-2">
            <SelectField
              label={text.kind}
              autoFocus
              required
              disabled={!!stored}
              value={kindName}
              onChange={({ target }) => choose(target.value)}
            >
              <option value="" disabled>
                {text.chooseKind}
              </option>
              {all.map(({ name }) => (
                <option key={name} value={name}>
                  {textOf(name).name}
                </option>
              ))}
            </SelectField>
            <TextField label={common.name} required {...bind("name")} />
          </div>
        )}
      </Loaded>
      {kind && (
        <>
          <details open={!stored} className="rounded-lg bg-sunken px-3 py-2 text-[0.8125rem]">
            <summary className="cursor-pointer font-medium">{text.steps}</summary>
            <ol className="mt-1.5 grid list-decimal gap-1 pl-5 wrap-anywhere">
              {kindText.steps.map((step) => (
                <li key={step}>{step}</li>
              ))}
            </ol>
          </details>
          <div className="grid gap-4 sm:grid-cols-2">
            {fields.map((field) => (
              <SettingField
                key={field.name}
                field={field}
                text={fieldText(field.name)}
                kept={
                  field.secret &&
                  !stopped &&
                  !renew &&
                  !!before &&
                  fieldsOf(kind, before.settings ?? {}).includes(field)
                }
                value={settings[field.name] ?? ""}
                onChange={(value) => setSettings({ ...settings, [field.name]: value })}
              />
            ))}
          </div>
          {stored && fields.some(({ generated }) => generated) && (
            <Checkbox
              label={text.renew}
              checked={renew}
              onChange={({ target }) => setRenew(target.checked)}
            />
          )}
          <Choices<string>
            label={text.audience}
            options={{ nobody, ...(kind.members && { members: kindText.members ?? members }), anyone }}
            value={guests}
            onChange={setGuests}
          />
          <Checkbox label={text.bots} checked={bots} onChange={({ target }) => setBots(target.checked)} />
          <TextArea
            label={text.addresses}
            hint={kindText.addressesHint}
            rows={2}
            spellCheck={false}
            {...bind("addresses")}
          />
        </>
      )}
    </RevealDialog>
  );
}
