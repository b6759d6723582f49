import type { User } from "@/api/types";
import { Dialog } from "@/components/Dialog";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { NameDialog } from "@/features/requests/NameDialog";
import { RevealDialog } from "@/features/requests/RevealDialog";
import { TokenList } from "@/features/tokens/TokenList";
import { useCommonText } from "@/i18n/common";
import { DeleteUserDialog } from "./DeleteUserDialog";
import { resetPassword, updateUser } from "./queries";
import { useText } from "./text";
import { useRevealLink } from "./useRevealLink";

export type UserTask = "tokens" | "rename" | "role" | "reset" | "disable" | "delete";

export function UserDialog({ task, user, onClose }: { task: UserTask; user: User; onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const reveal = useRevealLink();
  const { id, username, admin } = user;
  switch (task) {
    case "tokens":
      return (
        <Dialog wide title={text.tokensOf(username)} onClose={onClose}>
          <TokenList owner={user} />
        </Dialog>
      );
    case "rename":
      return (
        <NameDialog
          title={common.rename}
          label={text.username}
          hint={user.hasPassword ? text.renameHint : undefined}
          initial={username}
          submitLabel={common.rename}
          action={(name) => updateUser(id, { username: name })}
          onClose={onClose}
        />
      );
    case "role":
      return (
        <ActionDialog
          title={admin ? text.confirmRemoveAdmin(username) : text.confirmMakeAdmin(username)}
          description={admin ? text.removeAdminHint : text.makeAdminHint}
          submitLabel={admin ? text.removeAdmin : text.makeAdmin}
          action={() => updateUser(id, { admin: !admin })}
          onClose={onClose}
        >
          {user.hasSso && <p className="text-muted">{text.roleFollowsSso}</p>}
        </ActionDialog>
      );
    case "reset":
      return (
        <RevealDialog
          {...(user.status === "invited"
            ? { title: text.reinvite, description: text.reinviteHint, submitLabel: text.createLink }
            : {
                title: text.confirmReset(username),
                description: text.resetHint,
                submitLabel: text.reset,
                danger: true,
              })}
          action={async () => reveal(await resetPassword(id))}
          onClose={onClose}
        />
      );
    case "disable":
      return (
        <ActionDialog
          danger
          title={text.confirmDisable(username)}
          description={text.disableHint}
          submitLabel={text.disable}
          action={() => updateUser(id, { disabled: true })}
          onClose={onClose}
        />
      );
    case "delete":
      return <DeleteUserDialog user={user} onClose={onClose} />;
  }
}
