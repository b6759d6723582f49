import { useQuery } from "@tanstack/react-query";
import { SelectField, TextArea, TextField } from "@/components/Field";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { chatsQuery, createSchedule, type Schedule, updateSchedule } from "./queries";
import { useText } from "./text";
import { defaultPlan, planOf, timingOf } from "./timing";
import { TimingFields } from "./TimingFields";

interface Props {
  agentId: string;
  /** The schedule to change. Without one, the dialog adds a schedule. */
  stored?: Schedule;
  onClose: () => void;
}

const keyOf = ({ channelId, address }: { channelId: string; address: string }) => channelId + address;

export function ScheduleDialog({ agentId, stored, onClose }: Props) {
  const text = useText();
  const common = useCommonText();
  const before = stored?.config;
  const { values, bind } = useFields({
    name: before?.name ?? "",
    prompt: before?.prompt ?? "",
    chat: before ? keyOf(before) : "",
  });
  const timing = useFields({
    ...(before ? planOf(before) : defaultPlan),
    timeZone: before?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  const { data: bound = [] } = useQuery(chatsQuery(agentId));
  // The chat that it was asked for in need not be bound.
  const chats =
    stored && before?.channelId && !bound.some((chat) => keyOf(chat) === keyOf(before))
      ? [{ ...before, channelName: stored.channelName, host: "" }, ...bound]
      : bound;
  const chat = chats.find((one) => keyOf(one) === values.chat);

  function save() {
    const config = {
      name: values.name,
      prompt: values.prompt,
      ...timingOf(timing.values),
      timeZone: timing.values.timeZone,
      channelId: chat?.channelId ?? "",
      address: chat?.address ?? "",
    };
    return stored ? updateSchedule(stored.id, config) : createSchedule(agentId, config);
  }

  return (
    <ActionDialog
      wide
      title={before ? text.editTitle(before.name) : text.add}
      description={text.dialogHint}
      submitLabel={stored ? common.save : common.create}
      action={save}
      onClose={onClose}
    >
      <TextField label={common.name} required maxLength={100} {...bind("name")} />
      <TextArea label={text.prompt} hint={text.promptHint} required rows={3} {...bind("prompt")} />
      <TimingFields {...timing} />
      {chats.length > 0 && (
        <SelectField label={text.answersIn} hint={chat && text.chatHint(chat.host)} {...bind("chat")}>
          <option value="">{text.console}</option>
          {chats.map((one) => (
            <option key={keyOf(one)} value={keyOf(one)}>
              {one.channelName} · {text.address(one.address)}
            </option>
          ))}
        </SelectField>
      )}
    </ActionDialog>
  );
}
