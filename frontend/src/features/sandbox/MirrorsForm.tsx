import { useMutation } from "@tanstack/react-query";
import { type ChangeEvent, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/Button";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { updateSettings } from "@/features/installation/queries";
import { useCommonText } from "@/i18n/common";
import { useText } from "./text";

interface Mirrors {
  pipMirror: string;
  npmMirror: string;
}

/** Only what was typed in is sent, so another admin's change to the other mirror stays. */
export function MirrorsForm({ stored }: { stored: Mirrors }) {
  const text = useText();
  const common = useCommonText();
  const [typed, setTyped] = useState<Partial<Mirrors>>();
  const save = useMutation({
    mutationFn: () => updateSettings({ ...typed }),
    onSuccess() {
      toast.success(common.saved);
      setTyped(undefined);
    },
  });
  const bind = (name: keyof Mirrors) => ({
    label: text[name],
    type: "url",
    spellCheck: false,
    readOnly: save.isPending,
    value: typed?.[name] ?? stored[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => setTyped({ ...typed, [name]: target.value }),
  });
  return (
    <Form onSubmit={save.mutate}>
      <TextField placeholder="https://mirror.example/pypi/simple" {...bind("pipMirror")} />
      <TextField placeholder="https://mirror.example/npm/" {...bind("npmMirror")} />
      <ErrorNotice error={save.error} />
      <Button
        type="submit"
        variant="primary"
        className="justify-self-start"
        busy={save.isPending}
        disabled={!typed}
      >
        {text.saveMirrors}
      </Button>
    </Form>
  );
}
