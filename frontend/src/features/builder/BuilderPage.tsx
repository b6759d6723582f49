import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { RotateCcw } from "lucide-react";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Button } from "@/components/Button";
import { TabList } from "@/components/Tabs";
import { NeedsLevel } from "@/features/agents/NeedsLevel";
import { useAgent } from "@/features/agents/useAgent";
import { Chat } from "@/features/chat/Chat";
import { useChat } from "@/features/chat/useChat";
import { Loaded } from "@/features/requests/Loaded";
import { contentQuery } from "@/features/files/queries";
import { BuilderForm } from "./BuilderForm";
import { instructionsPath } from "./Instructions";
import { useText } from "./text";

const panel = "min-h-0 min-w-0 flex-col -outline-offset-2 flex max-lg:data-[state=inactive]:hidden";

/** The form, with a chat beside it on a wide screen. On a narrow one they are tabs, and both stay mounted. */
export function BuilderPage() {
  const text = useText();
  const agent = useAgent();
  const [tab, setTab] = useState("build");
  return (
    <NeedsLevel least="edit">
      <title>{`${text.builder} · ${agent.name}`}</title>
      <Tabs.Root value={tab} onValueChange={setTab} className="flex min-h-0 flex-1 flex-col lg:flex-row">
        <div className="border-b p-2 *:*:flex-1 lg:hidden">
          <TabList label={text.builder} tabs={text.tabs} />
        </div>
        <Tabs.Content forceMount value="build" className={clsx(panel, "flex-1")}>
          <Draft />
        </Tabs.Content>
        <Tabs.Content
          forceMount
          value="try"
          className={clsx(panel, "max-lg:flex-1 lg:w-[44%] lg:max-w-2xl lg:border-l")}
        >
          <Trial />
        </Tabs.Content>
      </Tabs.Root>
    </NeedsLevel>
  );
}

function Draft() {
  const instructions = useQuery(contentQuery(useAgent().id, instructionsPath));
  return <Loaded query={instructions}>{(content) => <BuilderForm instructions={content} />}</Loaded>;
}

function Trial() {
  const text = useText();
  const { agent, conversationId } = useChat();
  const navigate = useNavigate();
  return (
    <>
      <header className="flex h-13 shrink-0 items-center gap-2 border-b pr-2.5 pl-4">
        <h2 className="font-semibold">{text.tabs.try}</h2>
        <p className="min-w-0 flex-1 truncate text-[0.8125rem] text-muted">{text.tryHint}</p>
        {conversationId && (
          <Button
            small
            variant="ghost"
            icon={RotateCcw}
            onClick={() => void navigate(`/agents/${agent.id}/build`)}
          >
            {text.startOver}
          </Button>
        )}
      </header>
      <Chat />
    </>
  );
}
