import { useQuery } from "@tanstack/react-query";
import { usePersonal } from "@/api/session";
import type { Agent } from "@/api/types";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { SelectField, TextArea, TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { Options } from "@/components/Options";
import { ModelTrial } from "@/features/checks/ModelTrial";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { ModelOptions } from "@/features/models/ModelOptions";
import { modelsQuery } from "@/features/models/queries";
import { ImageField } from "@/features/sandbox/ImageField";
import { useCommonText } from "@/i18n/common";
import { lookUp } from "@/i18n/translations";
import { hasLevel } from "./levels";
import { useText } from "./text";
import { type Name, useSettings } from "./useSettings";

export function SettingsForm({ agent }: { agent: Agent }) {
  const text = useText();
  const personal = usePersonal();
  const common = useCommonText();
  const { data: models = [] } = useQuery(modelsQuery);
  const settings = useSettings(agent);
  const { bind, stored, theirs } = settings;
  const edits = hasLevel(agent, "edit");

  // Another editor may have chosen a model that this one may not use. Saving must not drop it.
  const storedModel = models.find(({ id, allowed }) => id === stored.modelId && allowed);
  const chosenModel = bind("modelId").value;
  const labels = { ...text.fields, name: common.name };
  const describe = (name: Name) => {
    const choices = lookUp(
      {
        sandboxScope: text.sandboxScopes,
        citations: text.citations,
        memory: text.learning,
        skills: text.learning,
        subagents: text.learning,
      },
      name,
    );
    if (choices) return text.isNow(labels[name], lookUp(choices, stored[name]) ?? stored[name]);
    const value =
      name === "modelId" && stored.modelId ? (storedModel?.name ?? text.otherModel) : stored[name];
    return text.isNow(labels[name], value);
  };
  return (
    <Form onSubmit={settings.save}>
      <fieldset disabled={!edits} className="grid min-w-0 gap-4 disabled:text-muted">
        <TextField label={labels.name} required readOnly={settings.busy} {...bind("name")} />
        <TextArea label={labels.description} rows={2} readOnly={settings.busy} {...bind("description")} />
        <SelectField label={labels.modelId} disabled={settings.busy} {...bind("modelId")}>
          <option value="">{text.defaultModel}</option>
          {stored.modelId && !storedModel && <option value={stored.modelId}>{text.otherModel}</option>}
          <ModelOptions />
        </SelectField>
        {chosenModel !== stored.modelId && <ModelTrial agentId={agent.id} modelId={chosenModel} />}
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            label={labels.maxSteps}
            hint={text.maxStepsHint}
            type="number"
            min={1}
            max={1000}
            placeholder="50"
            readOnly={settings.busy}
            {...bind("maxSteps")}
          />
          <TextField
            label={labels.maxMinutes}
            hint={text.maxMinutesHint}
            type="number"
            min={1}
            max={1440}
            placeholder="30"
            readOnly={settings.busy}
            {...bind("maxMinutes")}
          />
        </div>
        <div className="grid gap-4 sm:grid-cols-3">
          {(["memory", "skills", "subagents"] as const).map((kind) => (
            <SelectField key={kind} label={labels[kind]} disabled={settings.busy} {...bind(kind)}>
              <Options names={text.learning} />
            </SelectField>
          ))}
        </div>
        {!personal && (
          <>
            <SelectField
              label={labels.sandboxScope}
              hint={text.sandboxScopeHint}
              disabled={settings.busy}
              {...bind("sandboxScope")}
            >
              <Options names={text.sandboxScopes} />
            </SelectField>
            <ImageField
              label={labels.sandboxImage}
              stored={stored.sandboxImage}
              disabled={settings.busy}
              {...bind("sandboxImage")}
            />
            <SelectField
              label={labels.citations}
              hint={text.citationsHint}
              disabled={settings.busy}
              {...bind("citations")}
            >
              <Options names={text.citations} />
            </SelectField>
          </>
        )}
      </fieldset>
      <ErrorNotice error={settings.error} />
      {edits &&
        (theirs ? (
          <Callout
            tone="warning"
            title={text.changedMeanwhile}
            detail={[...theirs.map(describe), text.changedHint].join("\n")}
          >
            <Button small onClick={settings.saveMine}>
              {text.saveMine}
            </Button>
            <Button small variant="ghost" onClick={settings.discard}>
              {text.discardMine}
            </Button>
          </Callout>
        ) : (
          <Button type="submit" variant="primary" className="justify-self-start" busy={settings.busy}>
            {common.save}
          </Button>
        ))}
    </Form>
  );
}
