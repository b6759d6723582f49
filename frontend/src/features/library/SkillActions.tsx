import { useMutation, useQuery } from "@tanstack/react-query";
import { ArrowUpCircle, LibraryBig, RefreshCw } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import type { Skill } from "@/api/types";
import { Button } from "@/components/Button";
import { Dialog } from "@/components/Dialog";
import { TextArea } from "@/components/Field";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { InstallForm } from "./InstallForm";
import { checkGit, installedQuery, type InstalledSkill, publishSkill } from "./queries";
import { useText } from "./text";
import { useOriginText } from "./useOriginText";

/** Where one of a workspace's skills came from, and its ways to and from the library. */
export function SkillActions({ skill }: { skill: Skill }) {
  const text = useText();
  const describe = useOriginText();
  const agent = useAgent();
  const folder = skill.path.replace(/\/[^/]*$/, "");
  const installed = useQuery(installedQuery(agent.id)).data?.find((one) => one.folder === folder);
  const changeable = skill.mount === "personal" || hasLevel(agent, "edit");
  const [publishing, setPublishing] = useState(false);
  return (
    <>
      {installed && (
        <span>
          {[describe(installed.origin), installed.edited && text.edited].filter(Boolean).join(" · ")}
        </span>
      )}
      <span className="ml-auto flex flex-wrap gap-1">
        {installed && changeable && <Update agentId={agent.id} installed={installed} />}
        {changeable && skill.usable && (
          <Button small variant="ghost" icon={LibraryBig} onClick={() => setPublishing(true)}>
            {text.publish}
          </Button>
        )}
      </span>
      {publishing && (
        <PublishDialog
          agentId={agent.id}
          folder={folder}
          name={skill.name}
          onClose={() => setPublishing(false)}
        />
      )}
    </>
  );
}

/** Git is asked only at a click, beside the address: the agent can write the file that has it. */
function Update({ agentId, installed }: { agentId: string; installed: InstalledSkill }) {
  const text = useText();
  const [packageId, setPackageId] = useState<string>();
  const close = () => setPackageId(undefined);
  const check = useMutation({
    mutationFn: () => checkGit(installed.origin),
    onSuccess: (newer) => (newer ? setPackageId(newer) : toast.success(text.upToDate)),
    onError: useErrorToast(),
  });
  return (
    <>
      {installed.newerVersion > 0 && (
        <Button small icon={ArrowUpCircle} onClick={() => setPackageId(installed.newerPackageId)}>
          {text.updateTo(installed.newerVersion)}
        </Button>
      )}
      {installed.origin.source === "git" && (
        <Button small variant="ghost" icon={RefreshCw} busy={check.isPending} onClick={() => check.mutate()}>
          {text.check}
        </Button>
      )}
      {packageId && (
        <Dialog wide title={text.updateSkill} description={text.updateHint} onClose={close}>
          <InstallForm agentId={agentId} packageId={packageId} folder={installed.folder} onDone={close} />
        </Dialog>
      )}
    </>
  );
}

function PublishDialog(props: { agentId: string; folder: string; name: string; onClose: () => void }) {
  const text = useText();
  const [note, setNote] = useState("");
  async function publish() {
    const { name, versions } = await publishSkill(props.agentId, props.folder, note);
    toast.success(text.published(name, versions[0]?.number ?? 1));
  }
  return (
    <ActionDialog
      title={text.confirmPublish(props.name)}
      description={text.publishHint(props.folder)}
      submitLabel={text.publish}
      action={publish}
      onClose={props.onClose}
    >
      <TextArea label={text.note} rows={2} value={note} onChange={({ target }) => setNote(target.value)} />
    </ActionDialog>
  );
}
