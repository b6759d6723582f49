import { Trash2 } from "lucide-react";
import { useState } from "react";
import { Menu } from "@/components/Menu";
import { Page } from "@/components/Page";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { LibraryList } from "./LibraryList";
import { type LibrarySkill, removeSkill } from "./queries";
import { SkillDialog } from "./SkillDialog";
import { useText } from "./text";

export function LibraryPage() {
  const text = useText();
  const [open, setOpen] = useState<LibrarySkill>();
  const [removing, setRemoving] = useState<LibrarySkill>();
  const actions = (skill: LibrarySkill) => (
    <Menu
      subject={skill.name}
      items={[
        skill.keptByCaller && {
          label: text.remove,
          icon: Trash2,
          danger: true,
          onSelect: () => setRemoving(skill),
        },
      ]}
    />
  );
  return (
    <Page title={text.library} description={text.libraryHint}>
      <LibraryList onOpen={setOpen} actions={actions} />
      {open && <SkillDialog skillId={open.id} onClose={() => setOpen(undefined)} />}
      {removing && (
        <ActionDialog
          danger
          title={text.confirmRemove(removing.name)}
          description={text.removeHint}
          submitLabel={text.remove}
          action={() => removeSkill(removing.id)}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Page>
  );
}
