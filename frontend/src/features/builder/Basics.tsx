import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { TextArea, TextField } from "@/components/Field";
import { useText as useAgentText } from "@/features/agents/text";
import { ModelField, useStoredModel } from "./ModelField";
import { useText } from "./text";
import type { DraftSettings } from "./useDraftSettings";

export function Basics({ settings, onLeave }: { settings: DraftSettings; onLeave: () => void }) {
  const text = useText();
  const agentText = useAgentText();
  const { bind } = settings;
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label={text.fields.name} required onBlur={onLeave} {...bind("name")} />
        <ModelField settings={settings} />
      </div>
      <TextArea
        label={text.fields.description}
        hint={agentText.descriptionHint}
        rows={3}
        onBlur={onLeave}
        {...bind("description")}
      />
    </>
  );
}

export function SettingsConflict({ settings }: { settings: DraftSettings }) {
  const text = useText();
  const agentText = useAgentText();
  const storedModel = useStoredModel(settings);
  const { conflicts, stored } = settings;
  if (conflicts.length === 0) return null;
  const theirs = { ...stored, modelId: stored.modelId && (storedModel?.name ?? agentText.otherModel) };
  const lines = conflicts.map((name) => agentText.isNow(text.fields[name], theirs[name]));
  return (
    <Callout
      tone="warning"
      title={agentText.changedMeanwhile}
      detail={[...lines, agentText.changedHint].join("\n")}
    >
      <Button small onClick={settings.keepMine}>
        {agentText.saveMine}
      </Button>
      <Button small variant="ghost" onClick={settings.takeTheirs}>
        {agentText.discardMine}
      </Button>
    </Callout>
  );
}
