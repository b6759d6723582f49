import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/Button";
import { Dialog, DialogActions } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { ErrorNotice } from "./ErrorNotice";

interface Props {
  title: string;
  description?: string;
  submitLabel: string;
  danger?: boolean;
  wide?: boolean;
  action: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks, acts, and closes. If the action fails, it stays open with the input and the reason. */
export function ActionDialog({ submitLabel, danger, action, children, ...dialog }: Props) {
  const mutation = useMutation({ mutationFn: action, onSuccess: dialog.onClose });
  return (
    <Dialog {...dialog}>
      <Form onSubmit={mutation.mutate}>
        {children}
        <ErrorNotice error={mutation.error} />
        <DialogActions>
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={mutation.isPending}>
            {submitLabel}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
