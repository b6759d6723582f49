import { useState } from "react";
import type { Limit, Subject } from "@/api/types";
import { TextField } from "@/components/Field";
import { SubjectPicker } from "@/features/directory/SubjectPicker";
import { useSubjectName } from "@/features/directory/useSubjectName";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { blankIfZero } from "@/features/models/profile";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { lookUp } from "@/i18n/translations";
import { setLimit } from "./queries";
import { useText } from "./text";
import { UnpricedNotice } from "./UnpricedNotice";

interface Props {
  /** The limit to edit. Without one, the dialog asks whom it is for. */
  stored?: Limit;
  known: Limit[];
  currency: string;
  onClose: () => void;
}

const mebibyte = 1024 ** 2;
// The API takes zero for no limit, which is the opposite of what someone who types it means.
const amount = { type: "number", min: 0.01, max: 1e9, step: "any" };

const fieldsOf = (limit?: Limit) => ({
  cost: blankIfZero(limit?.most.cost),
  tokens: blankIfZero(Number(limit?.most.tokens ?? 0)),
  mebibytes: blankIfZero(Number(limit?.most.storageBytes ?? 0) / mebibyte),
  rate: blankIfZero(limit?.messagesPerMinute),
});

export function LimitDialog({ stored, known, currency, onClose }: Props) {
  const text = useText();
  const common = useCommonText();
  const nameOf = useSubjectName();
  const [subject, setSubject] = useState(stored?.subject);
  const { values, bind, set } = useFields(fieldsOf(stored));

  function choose(chosen: Subject | undefined) {
    setSubject(chosen);
    const existing = known.find((limit) => limit.subject.id === chosen?.id);
    if (existing) set(fieldsOf(existing));
  }

  async function save() {
    if (!subject) return;
    const most = {
      cost: Number(values.cost),
      tokens: String(Number(values.tokens)),
      storageBytes: String(Math.ceil(Number(values.mebibytes) * mebibyte)),
    };
    await setLimit(subject, { most, messagesPerMinute: Number(values.rate) });
  }

  return (
    <ActionDialog
      wide
      title={stored ? text.editTitle(nameOf(stored.subject)) : text.add}
      description={text.dialogHint}
      submitLabel={common.save}
      action={save}
      onClose={onClose}
    >
      {!stored && (
        <SubjectPicker
          label={text.subject}
          hint={lookUp(text.counts, subject?.kind ?? "") ?? text.replaces}
          kinds={["everyone", "user", "service", "group", "agent"]}
          required
          value={subject}
          onChange={choose}
        />
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label={text.costField(currency)} {...amount} {...bind("cost")} />
        <TextField label={text.tokensField} type="number" min={1} max={1e15} {...bind("tokens")} />
        <TextField label={text.storageField} hint={text.storageHint} {...amount} {...bind("mebibytes")} />
        <TextField label={text.rateField} type="number" min={1} max={2 ** 31 - 1} {...bind("rate")} />
      </div>
      {Number(values.cost) > 0 && <UnpricedNotice />}
    </ActionDialog>
  );
}
