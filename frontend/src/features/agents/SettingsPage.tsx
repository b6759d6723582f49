import { Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { Button } from "@/components/Button";
import { Page, Section } from "@/components/Page";
import { DeleteDialog } from "@/features/feedback/DeleteDialog";
import { deleteAgent } from "./queries";
import { SettingsForm } from "./SettingsForm";
import { useText } from "./text";
import { useAgent } from "./useAgent";

export function SettingsPage() {
  const text = useText();
  const agent = useAgent();
  const navigate = useNavigate();
  const [deleting, setDeleting] = useState(false);
  const remove = async () => {
    await deleteAgent(agent.id);
    await navigate("/agents", { replace: true });
  };
  return (
    <Page title={text.settings} description={agent.name}>
      <Section title={text.general} description={text.generalHint}>
        <SettingsForm agent={agent} />
      </Section>
      <Section title={text.instructions} description={text.instructionsAreAFile}>
        <Link to={`/agents/${agent.id}/files?file=AGENTS.md`} className="link">
          {text.editInstructions}
        </Link>
      </Section>
      <Section title={text.deleteAgent} description={text.deleteHint}>
        <Button variant="danger" icon={Trash2} onClick={() => setDeleting(true)}>
          {text.deleteAgent}
        </Button>
      </Section>
      {deleting && (
        <DeleteDialog
          name={agent.name}
          description={text.deleteHint}
          action={remove}
          onClose={() => setDeleting(false)}
        />
      )}
    </Page>
  );
}
