import type { ReactNode } from "react";
import { Dialog } from "@/components/Dialog";
import { ActionForm } from "./ActionForm";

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
export function ActionDialog({ title, description, wide, onClose, ...form }: Props) {
  return (
    <Dialog title={title} description={description} wide={wide} onClose={onClose}>
      <ActionForm {...form} onDone={onClose} />
    </Dialog>
  );
}
