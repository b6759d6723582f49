import { Download, FilePlus, Gift, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Entry } from "@/api/types";
import { Menu } from "@/components/Menu";
import { onDemand } from "@/components/onDemand";
import { hasLevel, isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { NameDialog } from "@/features/requests/NameDialog";
import { useMayPropose } from "@/features/proposals/useMayPropose";
import { useCommonText } from "@/i18n/common";
import { NewFileDialog } from "./NewFileDialog";
import { baseName, isWithin } from "./paths";
import { moveEntry, removeEntry } from "./queries";
import { useText } from "./text";
import { reveal } from "./treeState";
import { useDownload } from "./useDownload";
import { useOpenFile } from "./useOpenFile";

const ProposeDialog = onDemand(
  async () => (await import("@/features/proposals/ProposeDialog")).ProposeDialog,
);

export function EntryMenu({ entry }: { entry: Entry }) {
  const text = useText();
  const common = useCommonText();
  const agent = useAgent();
  const file = useOpenFile();
  const [dialog, setDialog] = useState<"new" | "rename" | "delete" | "propose">();
  const close = () => setDialog(undefined);
  const { path, folder } = entry;
  const writable = !entry.readOnly && !isLost(agent);
  // Below `edit`, a folder of the definition takes the user's own files, but is not theirs to move or delete.
  const movable = writable && (entry.mount !== "definition" || hasLevel(agent, "edit"));
  const proposable = useMayPropose(path) && entry.mount === "personal";

  const download = useDownload(path);
  const rename = async (to: string) => {
    if (to === path) return;
    await moveEntry(agent.id, path, to);
    reveal(agent.id, [to]);
    if (isWithin(file.path, path)) file.open(to + file.path.slice(path.length));
  };
  const remove = async () => {
    await removeEntry(agent.id, entry);
    if (isWithin(file.path, path)) file.close();
  };

  return (
    <>
      <Menu
        subject={baseName(path)}
        busy={download.isPending}
        className="row-action -outline-offset-2"
        items={[
          folder && writable && { label: text.newFile, icon: FilePlus, onSelect: () => setDialog("new") },
          !folder && { label: text.download, icon: Download, onSelect: () => download.mutate() },
          proposable && { label: text.propose, icon: Gift, onSelect: () => setDialog("propose") },
          movable && { label: common.rename, icon: Pencil, onSelect: () => setDialog("rename") },
          movable && {
            label: common.delete,
            icon: Trash2,
            danger: true,
            onSelect: () => setDialog("delete"),
          },
        ]}
      />
      {dialog === "new" && <NewFileDialog folder={path} onClose={close} />}
      {dialog === "propose" && <ProposeDialog path={path} onClose={close} />}
      {dialog === "rename" && (
        <NameDialog
          title={common.rename}
          label={text.path}
          hint={text.renameHint}
          initial={path}
          submitLabel={common.rename}
          action={rename}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          name={path}
          description={folder ? text.deleteFolderHint : text.deleteHint}
          action={remove}
          onClose={close}
        />
      )}
    </>
  );
}
