import { useMutation } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import type { Workspace } from "@/api/types";
import { Avatar } from "@/components/Avatar";
import { Badge } from "@/components/Badge";
import { IconButton } from "@/components/Button";
import { Row } from "@/components/Row";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { formatSize } from "@/i18n/format";
import { EraseDialog } from "./EraseDialog";
import { eraseWorkspace, exportData } from "./queries";
import { useText } from "./text";

export function WorkspaceRow({ workspace }: { workspace: Workspace }) {
  const text = useText();
  const { agentId, agentName, lost, conversationCount, fileBytes } = workspace;
  const [erasing, setErasing] = useState(false);
  const download = useMutation({
    mutationFn: () => exportData(`warren-${agentName}.zip`, agentId),
    onError: useErrorToast(),
  });
  return (
    <Row
      icon={<Avatar name={agentName} />}
      title={
        <Link to={`/agents/${agentId}/chat`} className="link">
          {agentName}
        </Link>
      }
      badges={lost && <Badge>{text.lost}</Badge>}
      facts={[text.conversations(conversationCount), text.files(formatSize(Number(fileBytes)))]}
    >
      <div className="-mr-2 flex">
        <IconButton
          icon={Download}
          label={text.exportOne(agentName)}
          busy={download.isPending}
          onClick={() => download.mutate()}
        />
        <IconButton icon={Trash2} label={text.eraseOne(agentName)} onClick={() => setErasing(true)} />
      </div>
      {erasing && (
        <EraseDialog
          title={text.confirmErase(agentName)}
          description={text.eraseHint}
          action={() => eraseWorkspace(agentId)}
          onClose={() => setErasing(false)}
        />
      )}
    </Row>
  );
}
