import { useState } from "react";
import { toast } from "sonner";
import { Callout } from "@/components/Callout";
import { TextField } from "@/components/Field";
import { useUser } from "@/features/auth/useUser";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useText } from "./text";

interface Props {
  title: string;
  description: string;
  action: (username: string) => Promise<unknown>;
  onClose: () => void;
}

/** Erases only once the user has typed their name. */
export function EraseDialog({ action, ...dialog }: Props) {
  const text = useText();
  const { username } = useUser();
  const [typed, setTyped] = useState("");
  const confirmed = typed.trim().toLowerCase() === username.toLowerCase();
  const erase = async () => {
    await action(username);
    toast.success(text.erased);
  };
  return (
    <ActionDialog {...dialog} danger submitLabel={text.erase} action={erase}>
      <Callout tone="warning" title={text.forGood} />
      <TextField
        ref={(field) => field?.setCustomValidity(confirmed ? "" : text.mismatch)}
        label={text.typeToConfirm(username)}
        autoCapitalize="none"
        spellCheck={false}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </ActionDialog>
  );
}
