import { LockKeyhole, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Secret } from "@/api/types";
import { Menu } from "@/components/Menu";
import { Row } from "@/components/Row";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { useCommonText } from "@/i18n/common";
import { useFormat } from "@/i18n/format";
import { deleteSecret } from "./queries";
import { SecretDialog } from "./SecretDialog";
import { useText } from "./text";

export function SecretRow({ scope, secret }: { scope: string; secret: Secret }) {
  const text = useText();
  const common = useCommonText();
  const format = useFormat();
  const [dialog, setDialog] = useState<"replace" | "delete">();
  const close = () => setDialog(undefined);
  return (
    <Row
      icon={<LockKeyhole className="text-muted" />}
      title={<code>{secret.name}</code>}
      facts={[
        text.sentTo(secret.host),
        secret.sendAs && text.granted(secret.sendAs),
        text.saved(format.date(secret.updatedAt)),
      ]}
    >
      <Menu
        subject={secret.name}
        items={[
          { label: text.replace, icon: Pencil, onSelect: () => setDialog("replace") },
          { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
        ]}
      />
      {dialog === "replace" && <SecretDialog scope={scope} stored={secret} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={secret.name}
          description={text.deleteHint}
          action={() => deleteSecret(scope, secret.id)}
          onClose={close}
        />
      )}
    </Row>
  );
}
