import { ActionDialog } from "@/features/requests/ActionDialog";
import { disconnect } from "./queries";
import { useText } from "./text";

export function DisconnectDialog({ id, name, onClose }: { id: string; name: string; onClose: () => void }) {
  const text = useText();
  return (
    <ActionDialog
      danger
      title={text.confirmDisconnect(name)}
      description={text.disconnectHint}
      submitLabel={text.disconnect}
      action={() => disconnect(id)}
      onClose={onClose}
    />
  );
}
