import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { CopyButton } from "@/components/CopyButton";
import { Menu } from "@/components/Menu";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useCommonText } from "@/i18n/common";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { ChannelDialog } from "./ChannelDialog";
import { useKindText } from "./kindText";
import { type Channel, deleteChannel, testChannel } from "./queries";
import { useText } from "./text";

export function ChannelCard({ agentId, channel }: { agentId: string; channel: Channel }) {
  const text = useText();
  const common = useCommonText();
  const format = useFormat();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  const test = useMutation({ mutationFn: () => testChannel(agentId, channel.id), onError: useErrorToast() });
  const { config, status, url } = channel;
  const name = config?.name ?? "";
  const kindText = useKindText()(channel.kind);
  const audiences = { ...text.audiences, members: kindText.members ?? text.audiences.members };
  const facts = [
    kindText.name,
    lookUp(audiences, config?.guests ?? "")?.label,
    status.connectedAt && text.connected(format.time(status.connectedAt)),
    status.receivedAt ? text.received(format.time(status.receivedAt)) : text.nothingReceived,
    status.deliveredAt && text.delivered(format.time(status.deliveredAt)),
    status.waiting > 0 && text.waiting(status.waiting),
  ];
  return (
    <section aria-label={name} className="grid grid-cols-1 gap-3 card p-4">
      <div className="flex items-center gap-2">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
          <h2 className="min-w-0 text-base font-semibold wrap-anywhere">{name}</h2>
          <Badge accent={status.state === "working"}>
            {lookUp(text.states, status.state) ?? status.state}
          </Badge>
        </div>
        <Button
          small
          disabled={status.state === "stopped"}
          busy={test.isPending || status.test === "pending"}
          onClick={() => test.mutate()}
        >
          {text.test}
        </Button>
        <Menu
          subject={name}
          items={[
            { label: common.edit, icon: Pencil, onSelect: () => setDialog("edit") },
            { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
          ]}
        />
      </div>
      <p className="text-[0.8125rem] text-muted">{facts.filter(Boolean).join(" · ")}</p>
      {url && (
        <div className="flex items-center gap-2 rounded-lg bg-sunken py-1 pr-1 pl-3 text-[0.8125rem]">
          <p className="min-w-0 flex-1 wrap-anywhere">
            {kindText.urlLabel ?? text.postTo} <code>{url}</code>
          </p>
          <CopyButton value={url} />
        </div>
      )}
      <Notices status={status} />
      {config?.guests === "nobody" && !status.receivedAt && (
        <Link to="/account/chats" className="justify-self-start link">
          {text.linkYours}
        </Link>
      )}
      {dialog === "edit" && <ChannelDialog agentId={agentId} stored={channel} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={name}
          description={text.deleteHint}
          action={() => deleteChannel(agentId, channel.id)}
          onClose={close}
        />
      )}
    </section>
  );
}

function Notices({ status }: { status: Channel["status"] }) {
  const text = useText();
  const format = useFormat();
  const problem = status.problem ? text.lastProblem(format.time(status.failedAt), status.problem) : undefined;
  return (
    <>
      {status.state === "stopped" && <Callout tone="warning" title={text.stopped} />}
      {status.state === "stalled" && <Callout tone="warning" title={text.stalled} />}
      {status.state === "disconnected" && (
        <Callout tone="danger" title={text.disconnected} detail={status.connectionProblem} />
      )}
      {status.state === "failing" && <Callout tone="danger" title={text.failing} detail={problem} />}
      {status.undelivered > 0 && (
        <Callout
          tone="info"
          title={text.undelivered(status.undelivered)}
          detail={status.state === "failing" ? undefined : problem}
        />
      )}
      {status.test === "passed" && status.state === "working" && (
        <Callout tone="success" title={text.testPassed} />
      )}
      {status.test === "failed" && (
        <Callout tone="danger" title={text.testFailed} detail={status.testProblem} />
      )}
    </>
  );
}
