import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Section } from "@/components/Page";
import { Rows } from "@/components/Row";
import { LoadedList } from "@/features/requests/LoadedList";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { EraseDialog } from "./EraseDialog";
import { eraseData, exportData, workspacesQuery } from "./queries";
import { useText } from "./text";
import { WorkspaceRow } from "./WorkspaceRow";

export function MyData() {
  const text = useText();
  const workspaces = useInfiniteQuery(workspacesQuery);
  const download = useMutation({ mutationFn: () => exportData("warren-data.zip"), onError: useErrorToast() });
  const [erasing, setErasing] = useState(false);
  return (
    <div className="grid grid-cols-1 gap-6">
      <Section title={text.workspaces} description={text.workspacesHint}>
        <LoadedList query={workspaces} empty={text.none}>
          {(list) => (
            <Rows label={text.workspaces}>
              {list.map((workspace) => (
                <WorkspaceRow key={workspace.agentId} workspace={workspace} />
              ))}
            </Rows>
          )}
        </LoadedList>
      </Section>
      <Section title={text.export} description={text.exportAllHint}>
        <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
          {text.exportAll}
        </Button>
      </Section>
      <Section title={text.erase} description={text.eraseAllHint}>
        <Button variant="danger" icon={Trash2} onClick={() => setErasing(true)}>
          {text.eraseAll}
        </Button>
      </Section>
      {erasing && (
        <EraseDialog
          title={text.confirmEraseAll}
          description={text.eraseAllHint}
          action={eraseData}
          onClose={() => setErasing(false)}
        />
      )}
    </div>
  );
}
