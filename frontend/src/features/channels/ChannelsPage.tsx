import { useQuery } from "@tanstack/react-query";
import { MessagesSquare, Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { NeedsLevel } from "@/features/agents/NeedsLevel";
import { useAgent } from "@/features/agents/useAgent";
import { LoadedList } from "@/features/requests/LoadedList";
import { ChannelCard } from "./ChannelCard";
import { ChannelDialog } from "./ChannelDialog";
import { channelsQuery } from "./queries";
import { useText } from "./text";

export function ChannelsPage() {
  return (
    <NeedsLevel least="owner">
      <Channels />
    </NeedsLevel>
  );
}

function Channels() {
  const text = useText();
  const agent = useAgent();
  const channels = useQuery(channelsQuery(agent.id));
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title={text.channels}
      description={text.channelsHint(agent.name)}
      action={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          {text.add}
        </Button>
      }
    >
      <LoadedList
        query={channels}
        empty={<Empty icon={MessagesSquare} title={text.none} hint={text.noneHint} />}
      >
        {(list) =>
          list.map((channel) => <ChannelCard key={channel.id} agentId={agent.id} channel={channel} />)
        }
      </LoadedList>
      {adding && <ChannelDialog agentId={agent.id} onClose={() => setAdding(false)} />}
    </Page>
  );
}
