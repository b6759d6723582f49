import { useState } from "react";
import { Checkbox } from "@/components/Field";
import { NewPassword, NewUsername } from "@/features/auth/CredentialFields";
import { ActionDialog } from "@/features/feedback/ActionDialog";
import { useFields } from "@/hooks/useFields";
import { createUser } from "./queries";
import { useText } from "./text";

export function AddUserDialog({ onClose }: { onClose: () => void }) {
  const text = useText();
  const { values, bind } = useFields({ username: "", password: "" });
  const [admin, setAdmin] = useState(false);
  return (
    <ActionDialog
      title={text.addUser}
      description={text.addUserHint}
      submitLabel={text.addUser}
      action={() => createUser({ ...values, username: values.username.trim(), admin })}
      onClose={onClose}
    >
      <NewUsername {...bind("username")} />
      <NewPassword {...bind("password")} />
      <Checkbox label={text.makeAdmin} checked={admin} onChange={({ target }) => setAdmin(target.checked)} />
    </ActionDialog>
  );
}
