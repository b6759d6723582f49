import { useState } from "react";
import { useNavigate } from "react-router";
import { toast } from "sonner";
import { TextField } from "@/components/Field";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useCommonText } from "@/i18n/common";
import { useAccessText } from "./accessText";
import { forkAgent } from "./queries";
import { useAgent } from "./useAgent";

const maxNameLength = 100;

export function ForkDialog({ onClose }: { onClose: () => void }) {
  const text = useAccessText();
  const common = useCommonText();
  const agent = useAgent();
  const navigate = useNavigate();
  const suggested = text.forkName(agent.name);
  const [name, setName] = useState(suggested.length > maxNameLength ? agent.name : suggested);
  const fork = async () => {
    const created = await forkAgent(agent.id, name.trim());
    toast.success(text.forked(created.name));
    await navigate(`/agents/${created.id}/chat`);
  };
  return (
    <ActionDialog
      title={text.forkTitle(agent.name)}
      description={text.forkHint(agent.publishedVersion)}
      submitLabel={text.fork}
      action={fork}
      onClose={onClose}
    >
      <TextField label={common.name} required value={name} onChange={({ target }) => setName(target.value)} />
    </ActionDialog>
  );
}
