import type { Secret } from "@/api/types";
import { SelectField, TextField } from "@/components/Field";
import { Options } from "@/components/Options";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { saveSecret } from "./queries";
import { useText } from "./text";

interface Props {
  scope: string;
  /** The secret whose value to replace. Without one, the dialog adds a secret. */
  stored?: Secret;
  onClose: () => void;
}

const verbatim = { required: true, autoCapitalize: "none", spellCheck: false };

export function SecretDialog({ scope, stored, onClose }: Props) {
  const text = useText();
  const common = useCommonText();
  const granted = stored?.sendAs ?? "";
  const inHeader = !["", "bearer", "basic"].includes(granted);
  const { values, bind } = useFields({
    name: stored?.name ?? "",
    host: stored?.host ?? "",
    value: "",
    grant: inHeader ? "header" : granted,
    header: inHeader ? granted : "",
  });
  const sendAs = values.grant === "header" ? values.header.trim() : values.grant;
  const grantedHint = scope === "organisation" ? text.grantedToAllHint : text.grantedHint;
  return (
    <ActionDialog
      title={stored ? text.replaceTitle(stored.name) : text.add}
      description={stored ? text.sentTo(stored.host) : text.addHint}
      submitLabel={common.save}
      action={() =>
        saveSecret(scope, { name: values.name.trim(), host: values.host.trim(), value: values.value, sendAs })
      }
      onClose={onClose}
    >
      {!stored && (
        <>
          <TextField label={common.name} hint={text.nameHint} {...verbatim} {...bind("name")} />
          <TextField label={text.host} hint={text.hostHint} {...verbatim} {...bind("host")} />
        </>
      )}
      <TextField
        label={text.value}
        hint={text.valueHint}
        required
        type="password"
        autoComplete="new-password"
        {...bind("value")}
      />
      <SelectField label={text.grant} hint={values.grant ? grantedHint : undefined} {...bind("grant")}>
        <Options names={text.grants} />
      </SelectField>
      {values.grant === "header" && (
        <TextField label={text.header} placeholder="X-Api-Key" {...verbatim} {...bind("header")} />
      )}
    </ActionDialog>
  );
}
