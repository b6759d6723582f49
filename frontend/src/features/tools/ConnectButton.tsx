import { useState } from "react";
import { Button } from "@/components/Button";
import { TextField } from "@/components/Field";
import { useAgent } from "@/features/agents/useAgent";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { connectWithKeys, leaveToSignIn, type Server } from "./queries";
import { useText } from "./text";

/** Offered when the server waits for the user's keys, or for them to sign in. */
export function ConnectButton({ server }: { server: Server }) {
  const text = useText();
  const [open, setOpen] = useState(false);
  const waits = server.state === "sign_in" || server.state === "unset";
  if (server.state === "forbidden" || (!waits && server.offered.length === 0)) return null;
  return (
    <>
      <Button small variant={waits ? "primary" : "secondary"} onClick={() => setOpen(true)}>
        {text.connect}
      </Button>
      {open && <ConnectDialog server={server} onClose={() => setOpen(false)} />}
    </>
  );
}

function ConnectDialog({ server, onClose }: { server: Server; onClose: () => void }) {
  const text = useText();
  const agent = useAgent();
  const [keys, setKeys] = useState<Record<string, string>>({});
  const { name, host, offered } = server;
  const entered = Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== ""));
  const signsIn = server.state === "sign_in" && offered.length === 0;
  return (
    <ActionDialog
      title={text.connectTo(name)}
      description={signsIn ? text.signInHint(host) : server.program ? text.programHint : text.keysHint(host)}
      submitLabel={signsIn ? text.signIn : text.connect}
      action={() => (signsIn ? leaveToSignIn(agent.id, server) : connectWithKeys(agent.id, server, entered))}
      onClose={onClose}
    >
      {[...new Set([...server.unset, ...offered])].map((variable) => (
        <TextField
          key={variable}
          label={variable}
          hint={offered.includes(variable) ? text.keepsSaved : undefined}
          type="password"
          autoComplete="new-password"
          required={!offered.includes(variable)}
          value={keys[variable] ?? ""}
          onChange={({ target }) => setKeys({ ...keys, [variable]: target.value })}
        />
      ))}
    </ActionDialog>
  );
}
