import { useMutation } from "@tanstack/react-query";
import { Ban, CircleCheck, KeyRound, Link2, Pencil, Shield, Trash2 } from "lucide-react";
import type { User } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Menu } from "@/components/Menu";
import { Row } from "@/components/Row";
import { useUser } from "@/features/auth/useUser";
import { SubjectIcon } from "@/features/directory/SubjectIcon";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useCommonText } from "@/i18n/common";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { updateUser } from "./queries";
import { useText } from "./text";
import type { UserTask } from "./UserDialog";

export function UserRow({ user, onTask }: { user: User; onTask: (task: UserTask) => void }) {
  const text = useText();
  const common = useCommonText();
  const format = useFormat();
  const isMe = useUser().id === user.id;
  const enable = useMutation({
    mutationFn: () => updateUser(user.id, { disabled: false }),
    onError: useErrorToast(),
  });
  const status = lookUp(text.statuses, user.status);
  return (
    <Row
      icon={<SubjectIcon subject={{ kind: user.service ? "service" : "user", name: user.username }} />}
      title={user.username}
      badges={
        <>
          {isMe && <Badge>{text.you}</Badge>}
          {user.admin && <Badge accent>{text.admin}</Badge>}
          {status && <Badge>{status}</Badge>}
        </>
      }
      facts={[
        user.displayName,
        user.service && text.ways.service.label,
        user.hasPassword && text.hasPassword,
        user.hasSso && text.hasSso,
        text.added(format.date(user.createdAt)),
      ]}
    >
      <Menu
        subject={user.username}
        items={[
          { label: text.tokens, icon: KeyRound, onSelect: () => onTask("tokens") },
          { label: common.rename, icon: Pencil, onSelect: () => onTask("rename") },
          {
            label: user.admin ? text.removeAdmin : text.makeAdmin,
            icon: Shield,
            onSelect: () => onTask("role"),
          },
          !isMe &&
            !user.service && {
              label: user.status === "invited" ? text.reinvite : text.reset,
              icon: Link2,
              onSelect: () => onTask("reset"),
            },
          user.status === "disabled"
            ? { label: text.enable, icon: CircleCheck, onSelect: () => enable.mutate() }
            : !isMe && { label: text.disable, icon: Ban, onSelect: () => onTask("disable") },
          !isMe && { label: common.delete, icon: Trash2, danger: true, onSelect: () => onTask("delete") },
        ]}
      />
    </Row>
  );
}
