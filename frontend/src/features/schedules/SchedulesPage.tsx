import { useQuery } from "@tanstack/react-query";
import { Clock, Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { emptyIfLost } from "@/features/agents/emptyIfLost";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { LoadedList } from "@/features/requests/LoadedList";
import { schedulesQuery } from "./queries";
import { ScheduleCard } from "./ScheduleCard";
import { ScheduleDialog } from "./ScheduleDialog";
import { useText } from "./text";

export function SchedulesPage() {
  const text = useText();
  const agent = useAgent();
  const schedules = emptyIfLost(useQuery(schedulesQuery(agent.id)), isLost(agent));
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title={text.schedules}
      description={text.hint(agent.name)}
      action={
        !isLost(agent) && (
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            {text.add}
          </Button>
        )
      }
    >
      <LoadedList query={schedules} empty={<Empty icon={Clock} title={text.none} hint={text.noneHint} />}>
        {(list) =>
          list.map((one) => one.config && <ScheduleCard key={one.id} schedule={one} config={one.config} />)
        }
      </LoadedList>
      {adding && <ScheduleDialog agentId={agent.id} onClose={() => setAdding(false)} />}
    </Page>
  );
}
