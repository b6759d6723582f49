import { useMutation, useQuery } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import { useState } from "react";
import type { Model, Provider } from "@/api/types";
import { Button } from "@/components/Button";
import { Checkbox } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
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
  const common = useCommonText();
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
      <div className="flex flex-wrap justify-end gap-2">
        <Button
          icon={PlugZap}
          busy={test.isCurrent && test.isPending}
          onClick={({ currentTarget }) => {
            if (currentTarget.form?.reportValidity()) test.start();
          }}
        >
          {text.test}
        </Button>
        <Button type="submit" variant="primary" busy={save.isPending}>
          {common.save}
        </Button>
      </div>
    </Form>
  );
}
