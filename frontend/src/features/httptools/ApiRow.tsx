import { KeyRound, Pencil, Trash2, TriangleAlert, Webhook } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/Badge";
import { TextField } from "@/components/Field";
import { Menu } from "@/components/Menu";
import { Row } from "@/components/Row";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { useCommonText } from "@/i18n/common";
import { ApiDialog } from "./ApiDialog";
import { deleteHttpApi, type HttpApiEntry, setApiSecret } from "./queries";
import { useText } from "./text";

interface Props {
  agentId: string;
  entry: HttpApiEntry;
  readOnly: boolean;
}

export function ApiRow({ agentId, entry, readOnly }: Props) {
  const text = useText();
  const common = useCommonText();
  const [dialog, setDialog] = useState<"edit" | "delete" | { secret: string }>();
  const close = () => setDialog(undefined);
  const { api, problem, unsetSecrets, host } = entry;
  // The form would show a broken entry as empty, and saving that would lose it.
  const edit = problem ? [] : [{ label: common.edit, icon: Pencil, onSelect: () => setDialog("edit") }];
  return (
    <Row
      icon={problem ? <TriangleAlert className="text-warning" /> : <Webhook className="text-muted" />}
      title={api.name}
      badges={unsetSecrets.map((name) => (
        <Badge key={name}>{text.unset(name)}</Badge>
      ))}
      facts={problem ? [text.broken, problem] : [api.url, text.toolCount(api.operations.length)]}
    >
      {!readOnly && (
        <Menu
          subject={api.name}
          items={[
            ...edit,
            ...unsetSecrets.map((secret) => ({
              label: text.set(secret),
              icon: KeyRound,
              onSelect: () => setDialog({ secret }),
            })),
            { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
          ]}
        />
      )}
      {dialog === "edit" && <ApiDialog agentId={agentId} stored={entry} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={api.name}
          description={text.deleteHint}
          action={() => deleteHttpApi(agentId, api.name)}
          onClose={close}
        />
      )}
      {typeof dialog === "object" && (
        <KeyDialog agentId={agentId} name={dialog.secret} host={host} onClose={close} />
      )}
    </Row>
  );
}

function KeyDialog(props: { agentId: string; name: string; host: string; onClose: () => void }) {
  const { agentId, name, host, onClose } = props;
  const text = useText();
  const common = useCommonText();
  const [value, setValue] = useState("");
  return (
    <ActionDialog
      title={text.set(name)}
      description={text.setHint(host)}
      submitLabel={common.save}
      action={() => setApiSecret(agentId, { name, host, value })}
      onClose={onClose}
    >
      <TextField
        label={text.value}
        required
        type="password"
        autoComplete="new-password"
        value={value}
        onChange={({ target }) => setValue(target.value)}
      />
    </ActionDialog>
  );
}
