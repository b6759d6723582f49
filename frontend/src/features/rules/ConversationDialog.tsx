import { Dialog } from "@/components/Dialog";
import { TabList, TabPanel, Tabs } from "@/components/Tabs";
import { ChoiceForm } from "@/features/requests/ChoiceForm";
import { CallCheck } from "./CallCheck";
import { useModeText } from "./modeText";
import { ScopeRules } from "./ScopeRules";
import { useText } from "./text";

interface Props {
  /** Missing before the first message. */
  conversationId?: string;
  mode: string;
  saveMode: (mode: string) => Promise<unknown>;
  onClose: () => void;
}

export function ConversationDialog({ conversationId, mode, saveMode, onClose }: Props) {
  const text = useText();
  // Bypass is stricter than nothing.
  const modes = Object.entries(useModeText()).filter(([name]) => name !== "bypass" || name === mode);
  const modeForm = (
    <ChoiceForm
      label={text.whenNoRule}
      options={{ "": text.agentsMode, ...Object.fromEntries(modes) }}
      stored={mode}
      action={saveMode}
    />
  );
  return (
    <Dialog wide title={text.conversation} description={text.conversationHint} onClose={onClose}>
      {conversationId ? (
        <Tabs defaultValue="mode">
          <div className="mb-4 flex overflow-x-auto whitespace-nowrap">
            <TabList
              label={text.permissions}
              tabs={{ mode: text.mode, rules: text.rules, check: text.check }}
            />
          </div>
          <TabPanel keep value="mode">
            {modeForm}
          </TabPanel>
          <TabPanel value="rules">
            <ScopeRules scope={conversationId} label={text.conversationRules} />
          </TabPanel>
          <TabPanel value="check">
            <CallCheck conversationId={conversationId} />
          </TabPanel>
        </Tabs>
      ) : (
        <>
          {modeForm}
          <p className="mt-4 text-muted">{text.rulesLater}</p>
        </>
      )}
    </Dialog>
  );
}
