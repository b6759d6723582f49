import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Model, Provider } from "@/api/types";
import { Checkbox } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { TestAndSave } from "@/features/requests/TestAndSave";
import { useFields } from "@/hooks/useFields";
import { canKeepKey, connectionOf, embeddingProviders, profileOf } from "./profile";
import { ProfileFields } from "./ProfileFields";
import { providersQuery, saveModel } from "./queries";
import { TestOutcome } from "./TestOutcome";
import { useText } from "./text";
import { useConnectionTest } from "./useConnectionTest";

interface Props {
  /** The profile to edit. Without one, the form adds a profile. */
  stored?: Model;
  /** It is for an embedding model. */
  embeds?: boolean;
  onSaved?: () => void;
}

export function ModelForm(props: Props) {
  return (
    <Loaded query={useQuery(providersQuery)}>
      {(providers) => (
        <ProfileForm providers={props.embeds ? embeddingProviders(providers) : providers} {...props} />
      )}
    </Loaded>
  );
}

function ProfileForm({ stored, providers, embeds = false, onSaved }: Props & { providers: Provider[] }) {
  const text = useText();
  const fields = useFields(profileOf(stored, providers));
  const [removeKey, setRemoveKey] = useState(false);
  const hasUsableKey = canKeepKey(fields.values, stored);
  const keepKey = hasUsableKey && !removeKey;
  const connection = connectionOf(fields.values, keepKey, embeds);

  const test = useConnectionTest({ ...connection, modelId: stored?.id }, (tokens) =>
    fields.set({ contextWindow: String(tokens) }),
  );
  const save = useMutation({
    mutationFn: () => saveModel(stored?.id, { ...connection, name: fields.values.name.trim() }),
    onSuccess: onSaved,
  });

  return (
    <Form onSubmit={save.mutate}>
      <ProfileFields
        fields={fields}
        providers={providers}
        stored={stored}
        keepKey={keepKey}
        embeds={embeds}
      />
      {hasUsableKey && (
        <Checkbox
          label={text.removeKey}
          checked={removeKey}
          onChange={({ target }) => setRemoveKey(target.checked)}
        />
      )}
      {test.isCurrent && (
        <TestOutcome embeds={embeds} pending={test.isPending} result={test.data} error={test.error} />
      )}
      <ErrorNotice error={save.error} />
      <TestAndSave
        testLabel={text.test}
        testing={test.isCurrent && test.isPending}
        saving={save.isPending}
        onTest={test.start}
      />
    </Form>
  );
}
