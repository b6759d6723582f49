import { useState } from "react";
import { toast } from "sonner";
import type { Subject } from "@/api/types";
import { useAgent } from "@/features/agents/useAgent";
import { SubjectPicker } from "@/features/directory/SubjectPicker";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { transfer } from "./queries";
import { useText } from "./text";

export function TransferDialog({ onClose }: { onClose: () => void }) {
  const text = useText();
  const agent = useAgent();
  const [heir, setHeir] = useState<Subject>();
  const give = async () => {
    if (!heir) return;
    await transfer(agent.id, heir.id);
    toast.success(text.transferred(heir.name));
  };
  return (
    <ActionDialog
      danger
      title={text.transferTitle(agent.name)}
      description={text.transferHint}
      submitLabel={text.transferAction}
      action={give}
      onClose={onClose}
    >
      <SubjectPicker
        label={text.newOwner}
        kinds={["user"]}
        except={[agent.ownerId]}
        required
        value={heir}
        onChange={setHeir}
      />
    </ActionDialog>
  );
}
