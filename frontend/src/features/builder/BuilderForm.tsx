import { useIsMutating } from "@tanstack/react-query";
import { Check, LoaderCircle } from "lucide-react";
import { savingKey } from "@/api/saving";
import { Narrow, Section } from "@/components/Page";
import { useAgent } from "@/features/agents/useAgent";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import type { Content } from "@/features/files/content";
import { useBuffer } from "@/features/files/editor/useBuffer";
import { HttpTools } from "@/features/httptools/HttpTools";
import { KnowledgeFiles } from "@/features/knowledge/KnowledgeFiles";
import { InstallSkillButton } from "@/features/library/InstallSkillButton";
import { McpServers } from "@/features/tools/McpServers";
import { useText as useToolsText } from "@/features/tools/text";
import { Abilities } from "./Abilities";
import { Basics, SettingsConflict } from "./Basics";
import { BuiltInTools } from "./BuiltInTools";
import { Instructions, instructionsPath } from "./Instructions";
import { LeaveGuard } from "./LeaveGuard";
import { StarterFields } from "./StarterFields";
import { useText } from "./text";
import { useAutosave } from "./useAutosave";
import { useDraftSettings } from "./useDraftSettings";

const noInstructions: Content = { kind: "text", source: "", version: "" };

/** Every part saves by itself, so the chat beside it always has what the form shows. */
export function BuilderForm({ instructions }: { instructions: Content }) {
  const text = useText();
  const tools = useToolsText();
  const agent = useAgent();
  const stored = instructions.kind === "missing" ? noInstructions : instructions;
  const editing = useBuffer(instructionsPath, stored);
  const settings = useDraftSettings();
  const saveInstructions = useAutosave(editing.buffer?.document, editing);
  const saveSettings = useAutosave(JSON.stringify(settings.shown), {
    ...settings,
    conflict: settings.conflicts.length > 0,
  });
  const saving = useIsMutating({ mutationKey: savingKey }) > 0;
  const unsaved = editing.dirty || settings.dirty;
  return (
    <Narrow value>
      <header className="flex h-13 shrink-0 items-center justify-between gap-2 border-b px-4 md:px-6">
        <h1 className="font-semibold">{text.builder}</h1>
        <p role="status" className="flex items-center gap-1.5 text-[0.8125rem] text-muted">
          {saving ? <LoaderCircle className="animate-spin" /> : !unsaved && <Check className="text-accent" />}
          {saving ? text.saving : unsaved ? text.unsaved : text.saved}
        </p>
      </header>
      <div className="grid shrink-0 gap-2 border-b p-3 empty:hidden">
        <SettingsConflict settings={settings} />
        {settings.dirty && <ErrorNotice error={settings.error} onRetry={settings.save} />}
      </div>
      <div className="relative flex-1 overflow-y-auto">
        <div className="mx-auto grid max-w-3xl grid-cols-1 divide-y px-4 md:px-6">
          <div className="grid grid-cols-1 gap-4 py-5">
            <Basics settings={settings} onLeave={saveSettings} />
            <Instructions editing={editing} stored={stored} onLeave={saveInstructions} />
          </div>
          <Section title={text.fields.starters} description={text.startersHint}>
            <StarterFields
              value={settings.shown.starters}
              onChange={(value) => settings.set("starters", value)}
              onLeave={saveSettings}
            />
          </Section>
          <Section title={text.knowledge} description={text.knowledgeHint}>
            <KnowledgeFiles />
          </Section>
          <Abilities kind="skill" actions={<InstallSkillButton small agentId={agent.id} />} />
          <Abilities kind="subagent" />
          <BuiltInTools />
          <Section title={tools.servers} description={tools.serversHint}>
            <McpServers />
          </Section>
          <HttpTools agentId={agent.id} />
        </div>
      </div>
      <LeaveGuard unsaved={unsaved} saving={saving} />
    </Narrow>
  );
}
