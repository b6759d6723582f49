import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { SelectField } from "@/components/Field";
import { useText as useAgentText } from "@/features/agents/text";
import { useAgent } from "@/features/agents/useAgent";
import { ModelTrial } from "@/features/checks/ModelTrial";
import { checksQuery } from "@/features/checks/queries";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { ModelOptions } from "@/features/models/ModelOptions";
import { modelsQuery } from "@/features/models/queries";
import { useText } from "./text";
import type { DraftSettings } from "./useDraftSettings";

/** The stored model, unless another editor has chosen one that this one may not use. */
export function useStoredModel({ stored }: DraftSettings) {
  return useQuery(modelsQuery).data?.find(({ id, allowed }) => id === stored.modelId && allowed);
}

/** The builder saves as it goes, so for an agent with checks a dialog offers the comparison first. */
export function ModelField({ settings }: { settings: DraftSettings }) {
  const text = useText();
  const agentText = useAgentText();
  const agentId = useAgent().id;
  const storedModel = useStoredModel(settings);
  const { data: checks } = useQuery(checksQuery(agentId));
  const { data: models } = useQuery(modelsQuery);
  const [chosen, setChosen] = useState<string>();
  const { stored, shown } = settings;
  const save = (modelId: string) => {
    settings.set("modelId", modelId);
    settings.save();
  };
  return (
    <>
      <SelectField
        label={text.fields.modelId}
        value={chosen ?? shown.modelId}
        onChange={({ target: { value } }) =>
          checks?.length === 0 || value === stored.modelId ? save(value) : setChosen(value)
        }
      >
        <option value="">{agentText.defaultModel}</option>
        {stored.modelId && !storedModel && <option value={stored.modelId}>{agentText.otherModel}</option>}
        <ModelOptions />
      </SelectField>
      {chosen !== undefined && (
        <ActionDialog
          wide
          title={text.changeModel}
          description={models?.find(({ id }) => id === chosen)?.name ?? agentText.defaultModel}
          submitLabel={text.useModel}
          action={() => {
            save(chosen);
            return Promise.resolve();
          }}
          onClose={() => setChosen(undefined)}
        >
          <ModelTrial agentId={agentId} modelId={chosen} />
        </ActionDialog>
      )}
    </>
  );
}
