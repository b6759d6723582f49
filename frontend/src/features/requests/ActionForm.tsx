import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { Button } from "@/components/Button";
import { DialogActions } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { ErrorNotice } from "./ErrorNotice";
import { useErrorToast } from "./useErrorToast";

interface Props<Result> {
  submitLabel: string;
  danger?: boolean;
  action: () => Promise<Result>;
  onDone: (result: Result) => void;
  children?: ReactNode;
}

/** The form of a dialog. If its action fails, it stays, with the input and the reason. */
export function ActionForm<Result>({ submitLabel, danger, action, onDone, children }: Props<Result>) {
  const form = useRef<HTMLFormElement>(null);
  const report = useErrorToast();
  // The input or the result may be a secret, so nothing is kept once the form has gone.
  const mutation = useMutation({
    mutationFn: action,
    onSuccess: onDone,
    onError(error) {
      // The dialog was closed while it waited.
      if (!form.current) report(error);
    },
    gcTime: 0,
  });
  return (
    <Form ref={form} onSubmit={mutation.mutate}>
      {children}
      <ErrorNotice error={mutation.error} />
      <DialogActions>
        <Button type="submit" variant={danger ? "danger" : "primary"} busy={mutation.isPending}>
          {submitLabel}
        </Button>
      </DialogActions>
    </Form>
  );
}
