import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Callout } from "@/components/Callout";
import { Dialog } from "@/components/Dialog";
import { TextArea, TextField } from "@/components/Field";
import { useAgent } from "@/features/agents/useAgent";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { ActionForm } from "@/features/requests/ActionForm";
import { Loaded } from "@/features/requests/Loaded";
import { type Fields, useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { type Ability, type AbilityText, abilityTextQuery, createAbility, rewordAbility } from "./queries";
import { type Kind, useText } from "./text";

interface Props {
  kind: Kind;
  onClose: () => void;
}

type Texts = Omit<AbilityText, "version">;

function TextFields({ kind, bind }: { kind: Kind; bind: Fields<Texts>["bind"] }) {
  const text = useText();
  const words = text.kinds[kind];
  return (
    <>
      <TextArea
        label={text.whenToUse}
        hint={text.whenToUseHint}
        placeholder={words.whenExample}
        rows={2}
        required
        {...bind("description")}
      />
      <TextArea
        label={words.body}
        placeholder={words.bodyExample}
        rows={10}
        required
        {...bind("instructions")}
      />
    </>
  );
}

export function NewAbilityDialog({ kind, onClose }: Props) {
  const words = useText().kinds[kind];
  const common = useCommonText();
  const agent = useAgent();
  const { values, bind } = useFields({ name: "", description: "", instructions: "" });
  return (
    <ActionDialog
      wide
      title={words.write}
      submitLabel={common.save}
      action={() => createAbility(agent.id, { kind, ...values })}
      onClose={onClose}
    >
      <TextField label={common.name} placeholder={words.nameExample} required {...bind("name")} />
      <TextFields kind={kind} bind={bind} />
    </ActionDialog>
  );
}

export function EditAbilityDialog({ ability, ...props }: Props & { ability: Ability }) {
  const words = useText().kinds[props.kind];
  const stored = useQuery(abilityTextQuery(useAgent().id, ability.path));
  // Once the form is there it stays, with what has been typed, even if the file goes.
  const query = { ...stored, error: stored.data ? null : stored.error };
  return (
    <Dialog wide title={words.named(ability.name)} onClose={props.onClose}>
      <Loaded query={query}>{(text) => <EditForm {...props} path={ability.path} stored={text} />}</Loaded>
    </Dialog>
  );
}

/** Saves against the version that it shows: the one that it opened, or in a warning a later one. */
function EditForm({ kind, path, stored, onClose }: Props & { path: string; stored: AbilityText }) {
  const text = useText();
  const common = useCommonText();
  const agent = useAgent();
  const [opened] = useState(stored);
  const { values, bind } = useFields<Texts>(opened);
  const [saving, setSaving] = useState(false);
  const pick = (name: keyof Texts) => (values[name] === opened[name] ? stored : values)[name];
  const theirs = (["description", "instructions"] as const)
    .filter((name) => !saving && values[name] !== opened[name] && stored[name] !== opened[name])
    .map((name) => stored[name]);
  const save = async () => {
    const texts = { description: pick("description"), instructions: pick("instructions") };
    setSaving(true);
    await rewordAbility(agent.id, { ...texts, path, version: stored.version }).catch((error: unknown) => {
      setSaving(false);
      throw error;
    });
  };
  return (
    <ActionForm submitLabel={theirs.length > 0 ? text.saveMine : common.save} action={save} onDone={onClose}>
      <TextFields kind={kind} bind={bind} />
      {theirs.length > 0 && (
        <Callout tone="warning" title={text.abilityChanged} detail={theirs.join("\n\n")} />
      )}
    </ActionForm>
  );
}
