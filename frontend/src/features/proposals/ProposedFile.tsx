import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, FilePen, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { saveAs } from "@/api/download";
import type { FileDiff, Schemas } from "@/api/types";
import { Dialog } from "@/components/Dialog";
import { TextArea } from "@/components/Field";
import { Menu } from "@/components/Menu";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { ActionForm } from "@/features/requests/ActionForm";
import { Loaded } from "@/features/requests/Loaded";
import { NameDialog } from "@/features/requests/NameDialog";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { baseName } from "@/features/files/paths";
import { FileChange } from "@/features/history/FileChanges";
import { useCommonText } from "@/i18n/common";
import { edit, type Proposal, readFile, textQuery } from "./queries";
import { useText } from "./text";

interface Props {
  proposal: Proposal;
  file: FileDiff;
  /** Empty for someone who can't edit it. */
  seen: string;
}

export function ProposedFile({ proposal, file, seen }: Props) {
  const text = useText();
  const common = useCommonText();
  const { path } = file;
  const editable = seen !== "";
  const [dialog, setDialog] = useState<"edit" | "rename" | "drop">();
  const close = () => setDialog(undefined);
  const change = (body: Schemas["EditProposalRequest"]) => edit(proposal, { path, seen, ...body });
  const download = useMutation({
    mutationFn: async () => saveAs(new Blob([await readFile(proposal.id, path)]), baseName(path)),
    onError: useErrorToast(),
  });
  // A skill is renamed with all its files.
  const renamed = path.replace(/\/SKILL\.md$/i, "");
  return (
    <FileChange file={file} literal>
      <Menu
        subject={path}
        busy={download.isPending}
        items={[
          editable && !file.omitted && { label: text.edit, icon: FilePen, onSelect: () => setDialog("edit") },
          editable && { label: common.rename, icon: Pencil, onSelect: () => setDialog("rename") },
          { label: text.download, icon: Download, onSelect: () => download.mutate() },
          editable && { label: text.drop, icon: Trash2, danger: true, onSelect: () => setDialog("drop") },
        ]}
      />
      {dialog === "edit" && <EditDialog proposal={proposal} path={path} seen={seen} onClose={close} />}
      {dialog === "rename" && (
        <NameDialog
          title={common.rename}
          label={text.path}
          initial={renamed}
          submitLabel={common.rename}
          action={(moveTo) => change({ path: renamed, moveTo })}
          onClose={close}
        />
      )}
      {dialog === "drop" && (
        <ActionDialog
          danger
          title={text.dropTitle(path)}
          submitLabel={text.drop}
          action={() => change({ drop: true })}
          onClose={close}
        />
      )}
    </FileChange>
  );
}

function EditDialog(props: { proposal: Proposal; path: string; seen: string; onClose: () => void }) {
  const { proposal, path, onClose } = props;
  const text = useText();
  const common = useCommonText();
  // Kept from the start, so that saving twice can't pass over another editor's change.
  const [seen] = useState(props.seen);
  const [typed, setTyped] = useState<string>();
  const stored = useQuery(textQuery(proposal.id, path));
  return (
    <Dialog wide title={text.edit} description={text.editHint} onClose={onClose}>
      <Loaded query={stored}>
        {(content) => (
          <ActionForm
            submitLabel={common.save}
            action={() => edit(proposal, { path, seen, text: typed ?? content })}
            onDone={onClose}
          >
            <TextArea
              label={path}
              rows={16}
              autoFocus
              value={typed ?? content}
              onChange={({ target }) => setTyped(target.value)}
            />
          </ActionForm>
        )}
      </Loaded>
    </Dialog>
  );
}
