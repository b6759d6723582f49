import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/Button";
import { Choices } from "@/components/Choices";
import { Form } from "@/components/Form";
import { useCommonText } from "@/i18n/common";
import { ErrorNotice } from "./ErrorNotice";

interface Props {
  label: string;
  options: Record<string, { label: string; hint: string }>;
  stored: string;
  readOnly?: boolean;
  action: (value: string) => Promise<unknown>;
}

/** One stored choice. If someone else changes it meanwhile, theirs is shown, so it is never overwritten unseen. */
export function ChoiceForm({ label, options, stored, readOnly, action }: Props) {
  const common = useCommonText();
  const [chosen, setChosen] = useState<{ value: string; over: string }>();
  const value = chosen?.over === stored ? chosen.value : stored;
  const save = useMutation({
    mutationFn: () => action(value),
    onSuccess() {
      toast.success(common.saved);
      setChosen(undefined);
    },
  });
  return (
    <Form onSubmit={save.mutate}>
      <fieldset disabled={readOnly} className="min-w-0">
        <Choices
          label={label}
          options={options}
          value={value}
          onChange={(next) => setChosen({ value: next, over: stored })}
        />
      </fieldset>
      <ErrorNotice error={save.error} />
      {!readOnly && (
        <Button
          type="submit"
          variant="primary"
          className="justify-self-start"
          busy={save.isPending}
          disabled={value === stored}
        >
          {common.save}
        </Button>
      )}
    </Form>
  );
}
