import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import type { Settings } from "@/api/types";
import { Button } from "@/components/Button";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { Section } from "@/components/Page";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { blankIfZero } from "@/features/models/profile";
import { useCommonText } from "@/i18n/common";
import { updateSettings } from "./queries";
import { useText } from "./text";

const periods = ["conversationDays", "historyDays", "auditDays"] as const;

export function InstallationForm({ stored }: { stored: Settings }) {
  const text = useText();
  const common = useCommonText();
  // Only what was edited is sent, so another admin's change to the rest stands.
  const [edits, setEdits] = useState<Partial<Settings>>({});
  const [confirming, setConfirming] = useState(false);
  const settings = { ...stored, ...edits };
  const shortened = periods.filter((period) => (settings[period] || Infinity) < (stored[period] || Infinity));

  async function store() {
    await updateSettings(edits);
    setEdits({});
    toast.success(common.saved);
  }
  const save = useMutation({ mutationFn: store });

  return (
    <>
      <Form
        className="grid gap-6"
        onSubmit={() => (shortened.length > 0 ? setConfirming(true) : save.mutate())}
      >
        <Section title={text.retention} description={text.retentionHint}>
          <div className="grid gap-4">
            {periods.map((period) => (
              <TextField
                key={period}
                label={text.periods[period].label}
                hint={text.periods[period].hint}
                type="number"
                min={1}
                max={36_500}
                placeholder={text.forEver}
                value={blankIfZero(settings[period])}
                onChange={({ target }) => setEdits({ ...edits, [period]: Number(target.value) })}
              />
            ))}
          </div>
        </Section>
        <Section title={text.money}>
          <TextField
            label={text.currency}
            hint={text.currencyHint}
            required
            pattern="[A-Z]{3}"
            maxLength={3}
            value={settings.currency}
            onChange={({ target }) => setEdits({ ...edits, currency: target.value.toUpperCase() })}
          />
        </Section>
        <ErrorNotice error={save.error} />
        <Button type="submit" variant="primary" className="justify-self-start" busy={save.isPending}>
          {common.save}
        </Button>
      </Form>
      {confirming && (
        <ActionDialog
          danger
          title={text.confirmShorten}
          description={text.shortenHint}
          submitLabel={text.shorten}
          action={store}
          onClose={() => setConfirming(false)}
        >
          <ul className="grid list-disc gap-1 pl-5">
            {shortened.map((period) => (
              <li key={period}>{text.periods[period].loss(settings[period])}</li>
            ))}
          </ul>
        </ActionDialog>
      )}
    </>
  );
}
