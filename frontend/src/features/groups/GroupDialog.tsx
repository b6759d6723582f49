import { useNavigate } from "react-router";
import type { Group } from "@/api/types";
import { TextField } from "@/components/Field";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { createGroup, updateGroup } from "./queries";
import { useText } from "./text";

/** Edits the stored group, or without one, creates a group and opens it. */
export function GroupDialog({ stored, onClose }: { stored?: Group; onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const { values, bind } = useFields({ name: stored?.name ?? "", ssoName: stored?.ssoName ?? "" });

  async function save() {
    const body = { name: values.name.trim(), ssoName: values.ssoName.trim() };
    if (stored) await updateGroup(stored.id, body);
    else await navigate(`/admin/groups/${(await createGroup(body)).id}`);
  }

  return (
    <ActionDialog
      title={stored ? text.editGroup : text.newGroup}
      submitLabel={stored ? common.save : common.create}
      action={save}
      onClose={onClose}
    >
      <TextField label={common.name} required {...bind("name")} />
      <TextField
        label={text.ssoName}
        hint={text.ssoNameHint}
        autoCapitalize="none"
        spellCheck={false}
        {...bind("ssoName")}
      />
    </ActionDialog>
  );
}
