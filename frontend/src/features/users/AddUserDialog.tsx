import { useState } from "react";
import type { User } from "@/api/types";
import { Choices } from "@/components/Choices";
import { Checkbox } from "@/components/Field";
import { NewPassword, NewUsername } from "@/features/auth/CredentialFields";
import { RevealDialog } from "@/features/requests/RevealDialog";
import { useFields } from "@/hooks/useFields";
import { createServiceAccount, createUser, inviteUser } from "./queries";
import { useText } from "./text";
import { useRevealLink } from "./useRevealLink";

interface Props {
  /** A service account is of no use until it has a token. */
  onServiceAccount: (account: User) => void;
  onClose: () => void;
}

export function AddUserDialog({ onServiceAccount, onClose }: Props) {
  const text = useText();
  const reveal = useRevealLink();
  const { values, bind } = useFields({ username: "", password: "" });
  const [way, setWay] = useState<keyof typeof text.ways>("invitation");
  const [admin, setAdmin] = useState(false);

  async function add() {
    const account = { username: values.username.trim(), admin };
    if (way === "invitation") return reveal(await inviteUser(account));
    if (way === "service") onServiceAccount(await createServiceAccount(account));
    else await createUser({ ...account, password: values.password });
  }

  return (
    <RevealDialog title={text.addUser} submitLabel={text.addUser} action={add} onClose={onClose}>
      <NewUsername {...bind("username")} />
      <Choices label={text.how} options={text.ways} value={way} onChange={setWay} />
      {way === "password" && <NewPassword {...bind("password")} />}
      <Checkbox
        label={text.mayAdminister}
        checked={admin}
        onChange={({ target }) => setAdmin(target.checked)}
      />
    </RevealDialog>
  );
}
