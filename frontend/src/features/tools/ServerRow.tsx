import { useMutation } from "@tanstack/react-query";
import { Plug, Power, SquareTerminal, Trash2, Unplug } from "lucide-react";
import { useEffect, useState } from "react";
import { usePersonal } from "@/api/session";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Literal } from "@/components/Literal";
import { Menu } from "@/components/Menu";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { lookUp } from "@/i18n/translations";
import { ConnectButton } from "./ConnectButton";
import { DisconnectDialog } from "./DisconnectDialog";
import { removeServer, type Server, testServer, updateServer } from "./queries";
import { useText } from "./text";
import { ToolChoice } from "./ToolChoice";

export function ServerRow({ server }: { server: Server }) {
  const text = useText();
  const agent = useAgent();
  const { name, state, disabled, connectionId } = server;
  const editable = hasLevel(agent, "edit");
  const [removing, setRemoving] = useState(false);
  const [disconnecting, setDisconnecting] = useState(false);
  const onError = useErrorToast();
  const { mutate: test, isPending: testing } = useMutation({
    mutationFn: () => testServer(agent.id, name),
    onError,
  });
  const { mutate: act } = useMutation({ mutationFn: (action: () => Promise<void>) => action(), onError });

  // A server that has just been added, changed or connected is tried without being asked.
  const untried = editable && state === "untested" && !disabled;
  useEffect(() => {
    if (untried) test();
  }, [untried, server.identity, connectionId, test]);

  const status = disabled ? text.off : testing ? text.testing : lookUp(text.states, state);
  const place = usePersonal() ? text.onThisComputer : text.inSandbox;
  const Icon = server.program ? SquareTerminal : Plug;
  return (
    <li aria-label={name} className="grid grid-cols-1 gap-3 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Icon className="text-muted" />
        <div className="min-w-40 flex-1">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
            <span className="min-w-0 font-medium wrap-anywhere">
              <Literal>{name}</Literal>
            </span>
            {status && (state !== "untested" || editable) && (
              <Badge accent={state === "ready" && !disabled && !testing}>{status}</Badge>
            )}
            {connectionId && state !== "sign_in" && <Badge accent>{text.connected}</Badge>}
            {server.approved && <Badge>{server.trusted ? text.trusted : text.approved}</Badge>}
          </div>
          <p className="text-[0.8125rem] wrap-anywhere text-muted">
            <Literal>
              {(server.program ? [place, server.address] : [server.address || server.host])
                .filter(Boolean)
                .join(" · ")}
            </Literal>
          </p>
        </div>
        <div className="ml-auto flex items-center gap-2">
          {!disabled && <ConnectButton server={server} />}
          {editable && state !== "invalid" && (
            <Button small busy={testing} onClick={() => test()}>
              {text.test}
            </Button>
          )}
          <Menu
            subject={name}
            items={[
              connectionId !== "" && {
                label: text.disconnect,
                icon: Unplug,
                onSelect: () => setDisconnecting(true),
              },
              editable &&
                state !== "invalid" && {
                  label: disabled ? text.turnOn : text.turnOff,
                  icon: Power,
                  onSelect: () => act(() => updateServer(agent.id, { name, disabled: !disabled })),
                },
              editable && {
                label: text.remove,
                icon: Trash2,
                danger: true,
                onSelect: () => setRemoving(true),
              },
            ]}
          />
        </div>
      </div>
      {!disabled && !testing && <Problem server={server} />}
      {editable && server.hasKeys && (
        <Callout tone="warning" title={text.hasKeys} detail={text.hasKeysHint}>
          <Button small onClick={() => act(() => updateServer(agent.id, { name, moveKeys: true }))}>
            {text.moveKeys}
          </Button>
        </Callout>
      )}
      {server.tools.length > 0 && <ToolChoice server={server} editable={editable} />}
      {disconnecting && (
        <DisconnectDialog id={connectionId} name={name} onClose={() => setDisconnecting(false)} />
      )}
      {removing && (
        <ActionDialog
          danger
          title={text.confirmRemove(name)}
          description={text.removeHint}
          submitLabel={text.remove}
          action={() => removeServer(agent.id, name)}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}

function Problem({ server: { state, problem, unset } }: { server: Server }) {
  const text = useText();
  switch (state) {
    case "failed":
    case "invalid":
      return <Callout tone="danger" title={text.problems[state]} detail={problem} />;
    case "forbidden":
      return <Callout tone="warning" title={text.problems.forbidden} />;
    case "unset":
      return <Callout tone="info" title={text.needsKeys(unset.join(", "))} />;
    default:
      return null;
  }
}
