import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import type { Agent } from "@/api/types";
import { Button } from "@/components/Button";
import { SelectField, TextArea, TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/feedback/ErrorNotice";
import { ModelOptions } from "@/features/models/ModelOptions";
import { blankIfZero } from "@/features/models/profile";
import { useKnownModel } from "@/features/models/useKnownModel";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { updateAgent } from "./queries";
import { useText } from "./text";

export function SettingsForm({ agent }: { agent: Agent }) {
  const text = useText();
  const common = useCommonText();
  const { values, bind } = useFields({
    name: agent.name,
    description: agent.description,
    modelId: agent.settings?.modelId ?? "",
    maxSteps: blankIfZero(agent.settings?.maxSteps),
    maxMinutes: blankIfZero(agent.settings?.maxMinutes),
  });
  const modelId = useKnownModel(values.modelId);
  const save = useMutation({
    mutationFn: () =>
      updateAgent(agent.id, {
        name: values.name.trim(),
        description: values.description,
        settings: {
          ...agent.settings,
          modelId,
          maxSteps: Number(values.maxSteps),
          maxMinutes: Number(values.maxMinutes),
        },
      }),
    onSuccess: () => toast.success(common.saved),
  });
  return (
    <Form onSubmit={save.mutate}>
      <TextField label={common.name} required {...bind("name")} />
      <TextArea label={text.description} rows={2} {...bind("description")} />
      <SelectField label={text.model} {...bind("modelId")} value={modelId}>
        <option value="">{text.defaultModel}</option>
        <ModelOptions />
      </SelectField>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          label={text.maxSteps}
          hint={text.maxStepsHint}
          type="number"
          min={1}
          max={1000}
          placeholder="50"
          {...bind("maxSteps")}
        />
        <TextField
          label={text.maxMinutes}
          hint={text.maxMinutesHint}
          type="number"
          min={1}
          max={1440}
          placeholder="30"
          {...bind("maxMinutes")}
        />
      </div>
      <ErrorNotice error={save.error} />
      <Button type="submit" variant="primary" className="justify-self-start" busy={save.isPending}>
        {common.save}
      </Button>
    </Form>
  );
}
