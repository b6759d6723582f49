import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Checkbox } from "@/components/Field";
import { Section } from "@/components/Page";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { usePublicUrl } from "@/features/auth/usePublicUrl";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { ImportButton } from "./ImportButton";
import { exportAgent } from "./queries";
import { useText } from "./text";

export function TransferSection() {
  const text = useText();
  const agent = useAgent();
  const publicUrl = usePublicUrl();
  const edits = hasLevel(agent, "edit");
  const [personal, setPersonal] = useState(false);
  const save = useMutation({
    mutationFn: () => exportAgent(agent.id, agent.name, personal),
    onError: useErrorToast(),
  });
  return (
    <Section title={edits ? text.section : text.export} description={text.sectionHint}>
      <div className="grid grid-cols-1 gap-3">
        <div className="flex flex-wrap gap-2">
          <Button icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
            {text.export}
          </Button>
          {edits && <ImportButton agentId={agent.id} />}
        </div>
        <Checkbox
          label={text.withPersonal}
          checked={personal}
          onChange={({ target }) => setPersonal(target.checked)}
        />
        {edits && (
          <p className="text-[0.8125rem] text-muted">
            {text.syncHint}
            <code className="mt-1 block font-mono text-xs wrap-anywhere">
              {`warren workspace sync --url ${publicUrl} --agent ${agent.id}`}
            </code>
          </p>
        )}
      </div>
    </Section>
  );
}
