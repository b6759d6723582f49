import type { User } from "@/api/types";
import { Choices } from "@/components/Choices";
import { SelectField, TextField } from "@/components/Field";
import { Options } from "@/components/Options";
import { RevealDialog } from "@/features/requests/RevealDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { createToken } from "./queries";
import { useText } from "./text";

export function NewTokenDialog({ owner, onClose }: { owner: User; onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const { values, bind, set } = useFields({ name: "", scope: "read", days: "90" });
  const { admin, ...memberScopes } = text.scopes;
  const name = values.name.trim();
  return (
    <RevealDialog
      title={text.newToken}
      submitLabel={common.create}
      action={async () => ({
        title: text.created(name),
        description: text.createdHint,
        label: text.token,
        value: await createToken(owner.id, { name, scope: values.scope, days: Number(values.days) }),
      })}
      onClose={onClose}
    >
      <TextField label={common.name} hint={text.nameHint} required {...bind("name")} />
      <Choices<string>
        label={text.scope}
        options={{ ...memberScopes, ...(owner.admin && { admin }) }}
        value={values.scope}
        onChange={(scope) => set({ scope })}
      />
      <SelectField label={text.lifetime} {...bind("days")}>
        <Options names={text.lifetimes} />
      </SelectField>
    </RevealDialog>
  );
}
