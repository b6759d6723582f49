import { Globe, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Host, Rule } from "@/api/types";
import { Menu } from "@/components/Menu";
import { Row } from "@/components/Row";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { deleteRule } from "@/features/rules/queries";
import { useCommonText } from "@/i18n/common";
import { HostDialog } from "./HostDialog";
import { deleteHost } from "./queries";
import { useText } from "./text";

/** `consent` is the organisation's rule that consents to this host for everyone. */
export function HostRow({ host, consent }: { host: Host; consent?: Rule }) {
  const text = useText();
  const common = useCommonText();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  const remove = async () => {
    // The rule goes first: were it left behind, nothing here would show it.
    if (consent) await deleteRule("organisation", consent.id);
    await deleteHost(host.id);
  };
  return (
    <Row
      icon={<Globe className="text-muted" />}
      title={<code>{host.host}</code>}
      facts={[
        host.sandbox && text.facts.sandbox,
        host.registry && text.facts.registry,
        host.private && text.facts.private,
        consent && text.facts.unasked,
      ]}
    >
      <Menu
        subject={host.host}
        items={[
          { label: common.edit, icon: Pencil, onSelect: () => setDialog("edit") },
          { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
        ]}
      />
      {dialog === "edit" && <HostDialog stored={host} consent={consent} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={host.host}
          description={consent ? `${text.deleteHint} ${text.deleteWithRule}` : text.deleteHint}
          action={remove}
          onClose={close}
        />
      )}
    </Row>
  );
}
