import { useState } from "react";
import { ApiError } from "@/api/http";
import type { Subject, User } from "@/api/types";
import { Choices } from "@/components/Choices";
import { SubjectPicker } from "@/features/directory/SubjectPicker";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useCommonText } from "@/i18n/common";
import { deleteUser } from "./queries";
import { useText } from "./text";

/** Asks what becomes of their agents only once the server has said that they own some. */
export function DeleteUserDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const [fate, setFate] = useState<keyof typeof text.fates>();
  const [heir, setHeir] = useState<Subject>();

  async function remove() {
    try {
      await deleteUser(user.id, fate === "remove" ? { removeAgents: true } : { transferTo: heir?.id });
    } catch (error) {
      if (error instanceof ApiError && error.reason === "owns_agents") setFate("transfer");
      throw error;
    }
  }

  return (
    <ActionDialog
      danger
      title={common.confirmDelete(user.username)}
      description={text.deleteHint}
      submitLabel={common.delete}
      action={remove}
      onClose={onClose}
    >
      {fate && <Choices label={text.theirAgents} options={text.fates} value={fate} onChange={setFate} />}
      {fate === "transfer" && (
        <SubjectPicker
          label={text.newOwner}
          kinds={["user"]}
          except={[user.id]}
          required
          value={heir}
          onChange={setHeir}
        />
      )}
    </ActionDialog>
  );
}
