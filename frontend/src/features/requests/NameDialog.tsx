import { useState } from "react";
import { TextField } from "@/components/Field";
import { ActionDialog } from "./ActionDialog";

interface Props {
  title: string;
  label: string;
  hint?: string;
  initial: string;
  submitLabel: string;
  action: (name: string) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for one line of text. */
export function NameDialog({ label, hint, initial, action, ...dialog }: Props) {
  const [name, setName] = useState(initial);
  return (
    <ActionDialog {...dialog} action={() => action(name.trim())}>
      <TextField
        label={label}
        hint={hint}
        required
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
    </ActionDialog>
  );
}
