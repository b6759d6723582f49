import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { Badge } from "@/components/Badge";
import { Row, Rows } from "@/components/Row";
import { useAgent } from "@/features/agents/useAgent";
import { useOutcomeText } from "@/features/chat/outcomeText";
import { LoadedList } from "@/features/requests/LoadedList";
import { lookUp } from "@/i18n/translations";
import { historyQuery } from "./queries";
import { useReasonText } from "./reasonText";
import { useText } from "./text";
import { useTimingText } from "./useTimingText";

export function History({ scheduleId, timeZone }: { scheduleId: string; timeZone: string }) {
  const text = useText();
  const agent = useAgent();
  const { skipped } = useReasonText();
  const { failures } = useOutcomeText();
  const { moment } = useTimingText();
  return (
    <LoadedList query={useQuery(historyQuery(scheduleId))} empty={text.neverRan}>
      {(firings) => (
        <Rows label={text.history}>
          {firings.map(({ id, dueAt, status, manual, deniedCalls, failureReason, conversationId }) => (
            <Row
              key={id}
              title={
                conversationId ? (
                  <Link to={`/agents/${agent.id}/chat/${conversationId}`} className="link">
                    {moment(dueAt, timeZone)}
                  </Link>
                ) : (
                  moment(dueAt, timeZone)
                )
              }
              badges={
                <Badge accent={status === "completed"}>
                  {lookUp(skipped, status) ? text.skipped : (lookUp(text.statuses, status) ?? status)}
                </Badge>
              }
              facts={[
                manual && text.manual,
                deniedCalls > 0 && text.deniedCalls(deniedCalls),
                lookUp(skipped, status) ?? lookUp(failures, failureReason),
              ]}
            />
          ))}
        </Rows>
      )}
    </LoadedList>
  );
}
