import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { Callout } from "@/components/Callout";
import { Dialog } from "@/components/Dialog";
import { useAgent } from "@/features/agents/useAgent";
import { ActionForm } from "@/features/requests/ActionForm";
import { Loaded } from "@/features/requests/Loaded";
import { FileChange } from "@/features/history/FileChanges";
import { previewQuery, propose } from "./queries";
import { useText } from "./text";

export function ProposeDialog({ path, onClose }: { path: string; onClose: () => void }) {
  const text = useText();
  const agent = useAgent();
  const navigate = useNavigate();
  const preview = useQuery(previewQuery(agent.id, path));
  return (
    <Dialog wide title={text.proposeTo(agent.name)} description={text.proposeHint} onClose={onClose}>
      <Loaded query={preview}>
        {({ files, provenance, seen }) => (
          <ActionForm
            submitLabel={text.send}
            action={() => propose(agent.id, path, seen)}
            onDone={({ id }) => void navigate(`/agents/${agent.id}/proposals/${id}`)}
          >
            <section aria-label={text.toBeSent} className="overflow-hidden card *:first:border-t-0">
              {files.map((file) => (
                <FileChange key={file.path} file={file} literal linked={file.omitted !== ""} />
              ))}
            </section>
            {provenance === "untrusted" ? (
              <Callout tone="warning" title={text.willSayUntrusted} />
            ) : (
              <p className="text-[0.8125rem] text-muted">{text.willSayTrusted}</p>
            )}
            <p className="text-[0.8125rem] text-muted">{text.youPay}</p>
          </ActionForm>
        )}
      </Loaded>
    </Dialog>
  );
}
