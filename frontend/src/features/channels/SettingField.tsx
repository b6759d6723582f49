import type { ChangeEvent } from "react";
import { SelectField, TextArea, TextField } from "@/components/Field";
import { lookUp } from "@/i18n/translations";
import type { FieldText } from "./kindText";
import type { ChannelKind } from "./queries";
import { useText } from "./text";

interface Props {
  field: ChannelKind["fields"][number];
  text: FieldText;
  /** A secret may be left empty, to keep the one that is stored. */
  kept: boolean;
  value: string;
  onChange: (value: string) => void;
}

export function SettingField({ field, text, kept, value, onChange }: Props) {
  const { keptHint } = useText();
  const control = {
    label: text.label,
    hint: kept ? keptHint : text.hint,
    required: field.required && !kept,
    value,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>) =>
      onChange(target.value),
  };
  if (field.choices.length > 0) {
    return (
      <SelectField {...control} value={value || field.defaultValue}>
        {field.choices.map((choice) => (
          <option key={choice} value={choice}>
            {lookUp(text.choices ?? {}, choice) ?? choice}
          </option>
        ))}
      </SelectField>
    );
  }
  if (field.multiline) {
    return (
      <div className="sm:col-span-2">
        <TextArea {...control} rows={4} spellCheck={false} autoComplete="off" />
      </div>
    );
  }
  return (
    <TextField
      {...control}
      placeholder={field.defaultValue}
      spellCheck={false}
      {...(field.secret && { type: "password", autoComplete: "new-password" })}
    />
  );
}
