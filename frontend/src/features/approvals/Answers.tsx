import { useMutation } from "@tanstack/react-query";
import { type MouseEvent, useState } from "react";
import { toast } from "sonner";
import type { Approval } from "@/api/types";
import { Button } from "@/components/Button";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useCommonText } from "@/i18n/common";
import { isPlan } from "./PlanDetails";
import { type Answer, decide } from "./queries";
import { useText } from "./text";

/**
 * The buttons that decide some approvals of one run. None that allows ever takes the focus
 * or submits a form, so a key that was meant for something else can't approve.
 */
export function Answers({ runId, approvals }: { runId: string; approvals: Approval[] }) {
  const text = useText();
  const common = useCommonText();
  const labels = approvals.length > 1 ? text.all : approvals.some(isPlan) ? text.plan : text.one;
  const [reason, setReason] = useState<string>();
  const answer = useMutation({
    mutationFn: (given: Answer) =>
      decide(
        runId,
        approvals.map(({ id }) => id),
        given,
      ),
    onSuccess: (outcome) => outcome === "closed" && toast(text.closed),
  });
  const sent = answer.isPending || answer.isSuccess;
  const busyWith = (decision: string) => sent && answer.variables.decision === decision;
  const allow = (decision: "once" | "always") => (event: MouseEvent) => {
    // The second click of a double click may land on the card that has moved up under it.
    if (event.detail < 2) answer.mutate({ decision });
  };

  return (
    <div className="grid grid-cols-1 gap-3">
      <ErrorNotice error={answer.error} />
      {reason === undefined ? (
        <div className="flex flex-wrap gap-2">
          <Button variant="primary" busy={busyWith("once")} disabled={sent} onClick={allow("once")}>
            {labels.once}
          </Button>
          {approvals.every(({ always }) => always.length > 0) && (
            <Button busy={busyWith("always")} disabled={sent} onClick={allow("always")}>
              {labels.always}
            </Button>
          )}
          <Button disabled={sent} onClick={() => setReason("")}>
            {labels.deny}…
          </Button>
        </div>
      ) : (
        <Form className="grid gap-3" onSubmit={() => answer.mutate({ decision: "deny", reason })}>
          <TextField
            autoFocus
            label={text.reason}
            hint={text.reasonHint}
            maxLength={2000}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <div className="flex gap-2">
            <Button type="submit" variant="danger" busy={sent}>
              {labels.deny}
            </Button>
            <Button variant="ghost" disabled={sent} onClick={() => setReason(undefined)}>
              {common.cancel}
            </Button>
          </div>
        </Form>
      )}
    </div>
  );
}
