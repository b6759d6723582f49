import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { hasStatus } from "@/api/http";
import { useSession } from "@/api/session";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { refreshWorkspace } from "@/features/files/queries";
import { accept, decline, type Proposal, withdraw } from "./queries";
import { useText } from "./text";

/** `seen` is empty until the diff is on the screen. */
export function Decision({ proposal, seen }: { proposal: Proposal; seen: string }) {
  const text = useText();
  const navigate = useNavigate();
  const reviews = hasLevel(useAgent(), "edit") && proposal.state === "open";
  const withdraws = useSession(({ user }) => user?.id === proposal.authorId) && proposal.state !== "accepted";
  const [dialog, setDialog] = useState<"decline" | "withdraw">();
  const close = () => setDialog(undefined);
  const accepting = useMutation({ mutationFn: () => accept(proposal, seen) });
  async function leave() {
    await withdraw(proposal);
    await navigate(`/agents/${proposal.agentId}/proposals`);
    await refreshWorkspace(proposal.agentId);
  }
  if (!reviews && !withdraws) return null;
  return (
    <div className="grid grid-cols-1 gap-3">
      {hasStatus(accepting.error, 412) ? (
        <Callout tone="warning" title={text.changed} />
      ) : (
        <ErrorNotice error={accepting.error} />
      )}
      <div className="flex flex-wrap justify-end gap-2">
        {withdraws && <Button onClick={() => setDialog("withdraw")}>{text.withdraw}</Button>}
        {reviews && (
          <>
            <Button onClick={() => setDialog("decline")}>{text.decline}</Button>
            <Button
              variant="primary"
              icon={Check}
              disabled={seen === ""}
              busy={accepting.isPending}
              onClick={() => accepting.mutate()}
            >
              {text.accept}
            </Button>
          </>
        )}
      </div>
      {dialog === "decline" && (
        <ActionDialog
          title={text.declineTitle}
          description={text.declineHint}
          submitLabel={text.decline}
          action={() => decline(proposal)}
          onClose={close}
        />
      )}
      {dialog === "withdraw" && (
        <ActionDialog
          danger
          title={text.withdrawTitle}
          description={text.withdrawHint}
          submitLabel={text.withdraw}
          action={leave}
          onClose={close}
        />
      )}
    </div>
  );
}
