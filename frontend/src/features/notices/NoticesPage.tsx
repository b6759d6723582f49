import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { BellIcon, CheckCheck } from "lucide-react";
import { Link } from "react-router";
import { api } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Received, Schemas } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { ShowMore } from "@/components/ShowMore";
import { useOutcomeText } from "@/features/chat/outcomeText";
import { Loaded } from "@/features/requests/Loaded";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useToolName } from "@/features/rules/toolText";
import { useReasonText } from "@/features/schedules/reasonText";
import { useCommonText } from "@/i18n/common";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { noticesQuery } from "./queries";
import { useText } from "./text";

/** Where the kinds lead that are not about a conversation. */
const pages = {
  feedback_attached: "scorecard",
  lesson_waiting: "lessons?state=waiting",
  schedule_paused: "schedules",
};

async function seeUpTo(noticeId: string) {
  await api.POST("/api/v1/me/notices/{noticeId}/seen", { params: { path: { noticeId } } });
  await invalidate(noticesQuery.queryKey);
}

export function NoticesPage() {
  const text = useText();
  const common = useCommonText();
  const query = useInfiniteQuery(noticesQuery);
  const see = useMutation({ mutationFn: seeUpTo, onError: useErrorToast() });
  const newest = query.data?.find(({ seen }) => !seen);
  return (
    <Page
      title={common.notices}
      description={text.hint}
      action={
        newest && (
          <Button icon={CheckCheck} busy={see.isPending} onClick={() => see.mutate(newest.id)}>
            {text.seeAll}
          </Button>
        )
      }
    >
      <Loaded query={query}>
        {(notices) =>
          notices.length === 0 ? (
            <Empty icon={BellIcon} title={text.none} />
          ) : (
            <Rows label={common.notices}>
              {notices.map((notice) => (
                <NoticeRow key={notice.id} notice={notice} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </Page>
  );
}

function NoticeRow({ notice }: { notice: Received<Schemas["UserNotice"]> }) {
  const text = useText();
  const format = useFormat();
  const reasons = useReasonText();
  const { failures } = useOutcomeText();
  const toolName = useToolName();
  const { kind, detail, agentId, conversationId, subjectName } = notice;
  const details = {
    schedule_denied: reasons.denied(toolName(detail)),
    schedule_failed: lookUp(failures, detail),
    schedule_missed: lookUp(reasons.skipped, detail),
    schedule_paused: lookUp(reasons.paused, detail),
  };
  const page = kind.startsWith("proposal_")
    ? `proposals/${notice.subjectId}`
    : (lookUp(pages, kind) ?? (conversationId ? `chat/${conversationId}` : "schedules"));
  return (
    <Row
      title={
        <Link to={`/agents/${agentId}/${page}`} className="link">
          {lookUp(text.kinds, kind)?.(subjectName) ?? subjectName}
        </Link>
      }
      badges={!notice.seen && <Badge accent>{text.unseen}</Badge>}
      facts={[format.time(notice.createdAt), lookUp(details, kind)]}
    />
  );
}
