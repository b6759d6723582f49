import { useMutation } from "@tanstack/react-query";
import { Pause, Pencil, Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Disclosure } from "@/components/Disclosure";
import { Menu } from "@/components/Menu";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { ScopeRules } from "@/features/rules/ScopeRules";
import { useCommonText } from "@/i18n/common";
import { lookUp } from "@/i18n/translations";
import { History } from "./History";
import {
  type Config,
  deleteSchedule,
  pauseSchedule,
  resumeSchedule,
  runSchedule,
  type Schedule,
} from "./queries";
import { useReasonText } from "./reasonText";
import { ScheduleDialog } from "./ScheduleDialog";
import { useText } from "./text";
import { useTimingText } from "./useTimingText";

export function ScheduleCard({ schedule, config }: { schedule: Schedule; config: Config }) {
  const text = useText();
  const common = useCommonText();
  const timing = useTimingText();
  const reasons = useReasonText();
  const agent = useAgent();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const [showsHistory, setShowsHistory] = useState(false);
  const [showsRules, setShowsRules] = useState(false);
  const close = () => setDialog(undefined);
  const { id, state } = schedule;
  const { name, timeZone } = config;
  const usable = !isLost(agent);
  const onError = useErrorToast();
  const pause = useMutation({ mutationFn: pauseSchedule, onError });
  const resume = useMutation({ mutationFn: resumeSchedule, onError });
  const run = useMutation({
    mutationFn: runSchedule,
    onSuccess: (conversationId) => navigate(`/agents/${agent.id}/chat/${conversationId}`),
    onError,
  });
  const why = usable ? lookUp(reasons.paused, schedule.pausedFor) : text.lost;
  const [next] = schedule.nextTimes;
  const facts = [
    `${timing.summary(config)} (${timeZone})`,
    usable && next && text.next(timing.moment(next, timeZone)),
    config.channelId && text.answersInChat(`${schedule.channelName} ${text.address(config.address)}`),
  ];
  return (
    <section aria-label={name} className="grid grid-cols-1 gap-3 card p-4">
      <div className="flex items-center gap-2">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
          <h2 className="min-w-0 text-base font-semibold wrap-anywhere">{name}</h2>
          {usable && <Badge accent={state === "active"}>{lookUp(text.states, state) ?? state}</Badge>}
        </div>
        {usable && (
          <Button small busy={run.isPending} onClick={() => run.mutate(id)}>
            {text.runNow}
          </Button>
        )}
        <Menu
          subject={name}
          items={[
            usable && { label: common.edit, icon: Pencil, onSelect: () => setDialog("edit") },
            state === "active" && { label: text.pause, icon: Pause, onSelect: () => pause.mutate(id) },
            usable &&
              state === "paused" && { label: text.resume, icon: Play, onSelect: () => resume.mutate(id) },
            { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
          ]}
        />
      </div>
      <p className="text-[0.8125rem] wrap-anywhere text-muted">{facts.filter(Boolean).join(" · ")}</p>
      <p className="rounded-lg bg-sunken px-3 py-2 wrap-anywhere whitespace-pre-wrap">{config.prompt}</p>
      {why && <Callout tone="warning" title={why} />}
      <Disclosure open={showsHistory} onToggle={setShowsHistory} className="justify-self-start">
        {text.history}
      </Disclosure>
      {showsHistory && <History scheduleId={id} timeZone={timeZone} />}
      {usable && (
        <Disclosure open={showsRules} onToggle={setShowsRules} className="justify-self-start">
          {text.rules}
        </Disclosure>
      )}
      {usable && showsRules && (
        <>
          <p className="text-[0.8125rem] text-muted">{text.rulesHint}</p>
          <ScopeRules scope={id} label={text.rules} />
        </>
      )}
      {dialog === "edit" && <ScheduleDialog agentId={agent.id} stored={schedule} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={name}
          description={text.deleteHint}
          action={() => deleteSchedule(id)}
          onClose={close}
        />
      )}
    </section>
  );
}
