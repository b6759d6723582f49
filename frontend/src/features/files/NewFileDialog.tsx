import { useAgent } from "@/features/agents/useAgent";
import { NameDialog } from "@/features/requests/NameDialog";
import { useCommonText } from "@/i18n/common";
import { joinPath } from "./paths";
import { createFile } from "./queries";
import { useText } from "./text";
import { useOpenFile } from "./useOpenFile";

export function NewFileDialog({ folder, onClose }: { folder: string; onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const agent = useAgent();
  const { open } = useOpenFile();
  const create = async (name: string) => {
    const { path } = await createFile(agent.id, joinPath(folder, name), new Blob());
    open(path);
  };
  return (
    <NameDialog
      title={text.newFile}
      label={common.name}
      hint={text.newFileHint}
      initial=""
      submitLabel={common.create}
      action={create}
      onClose={onClose}
    />
  );
}
