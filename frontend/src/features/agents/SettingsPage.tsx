import { GitFork, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { usePersonal } from "@/api/session";
import { Button } from "@/components/Button";
import { Page, Section } from "@/components/Page";
import { useUser } from "@/features/auth/useUser";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { SecretList } from "@/features/secrets/SecretList";
import { MakeTemplate } from "@/features/templates/MakeTemplate";
import { TransferSection } from "@/features/transfer/TransferSection";
import { useAccessText } from "./accessText";
import { ForkDialog } from "./ForkDialog";
import { hasLevel } from "./levels";
import { NeedsLevel } from "./NeedsLevel";
import { usePageText } from "./pageText";
import { deleteAgent } from "./queries";
import { SettingsForm } from "./SettingsForm";
import { useText } from "./text";
import { useAgent } from "./useAgent";

export function SettingsPage() {
  const text = useText();
  const names = usePageText();
  const agent = useAgent();
  const { admin } = useUser();
  const personal = usePersonal();
  const edits = hasLevel(agent, "edit");
  return (
    <NeedsLevel least="fork">
      <Page title={names.settings} description={agent.name}>
        <Section title={text.general} description={edits ? text.generalHint : text.generalReadOnly}>
          <SettingsForm agent={agent} />
        </Section>
        <Section title={text.instructions} description={text.instructionsAreAFile}>
          <Link to={`/agents/${agent.id}/files?file=AGENTS.md`} className="link">
            {edits ? text.editInstructions : text.readInstructions}
          </Link>
        </Section>
        {edits && (
          <Section title={text.secrets} description={text.secretsHint}>
            <SecretList scope={agent.id} />
          </Section>
        )}
        <TransferSection />
        {admin && !personal && <MakeTemplate />}
        {hasLevel(agent, "owner") && !personal && <OwnerSections />}
      </Page>
    </NeedsLevel>
  );
}

function OwnerSections() {
  const text = useText();
  const { fork } = useAccessText();
  const agent = useAgent();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"fork" | "delete">();
  const close = () => setDialog(undefined);
  const remove = async () => {
    await deleteAgent(agent.id);
    await navigate("/agents", { replace: true });
  };
  return (
    <>
      <Section title={fork} description={text.forkHint}>
        <Button icon={GitFork} onClick={() => setDialog("fork")}>
          {fork}
        </Button>
      </Section>
      <Section title={text.deleteAgent} description={text.deleteHint}>
        <Button variant="danger" icon={Trash2} onClick={() => setDialog("delete")}>
          {text.deleteAgent}
        </Button>
      </Section>
      {dialog === "fork" && <ForkDialog onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog name={agent.name} description={text.deleteHint} action={remove} onClose={close} />
      )}
    </>
  );
}
