import { LayoutTemplate } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/Button";
import { TextArea, TextField } from "@/components/Field";
import { Section } from "@/components/Page";
import { useAgent } from "@/features/agents/useAgent";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { createTemplate } from "./queries";
import { useText } from "./text";

/** An admin's section of an agent's settings. */
export function MakeTemplate() {
  const text = useText();
  const [making, setMaking] = useState(false);
  return (
    <Section title={text.template} description={text.templateHint}>
      <Button icon={LayoutTemplate} onClick={() => setMaking(true)}>
        {text.make}
      </Button>
      {making && <MakeDialog onClose={() => setMaking(false)} />}
    </Section>
  );
}

function MakeDialog({ onClose }: { onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const agent = useAgent();
  const { values, bind } = useFields({ name: agent.name, description: agent.description });
  const make = async () => {
    const template = await createTemplate({ ...values, agentId: agent.id });
    toast.success(text.made(template.name));
  };
  return (
    <ActionDialog
      title={text.make}
      description={text.makeHint(agent.publishedVersion)}
      submitLabel={common.create}
      action={make}
      onClose={onClose}
    >
      <TextField label={common.name} required {...bind("name")} />
      <TextArea label={text.description} rows={3} {...bind("description")} />
    </ActionDialog>
  );
}
