import { useMutation } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import type { System } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { EmptyNote } from "@/components/Empty";
import { Section } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { retryJob } from "./queries";
import { useText } from "./text";

export function FailedJobs({ jobs, count }: { jobs: System["failedJobs"]; count: number }) {
  const text = useText();
  return (
    <Section title={text.failedJobs} description={text.failedJobsHint}>
      {jobs.length === 0 ? (
        <EmptyNote>{text.noFailedJobs}</EmptyNote>
      ) : (
        <Rows label={text.failedJobs}>
          {jobs.map((job) => (
            <FailedJob key={job.id} job={job} />
          ))}
        </Rows>
      )}
      {count > jobs.length && <p className="mt-2 text-muted">{text.more(count - jobs.length)}</p>}
    </Section>
  );
}

function FailedJob({ job }: { job: System["failedJobs"][number] }) {
  const text = useText();
  const { time } = useFormat();
  const retry = useMutation({ mutationFn: retryJob, onError: useErrorToast() });
  return (
    <Row
      title={lookUp(text.jobs, job.name) ?? job.name}
      badges={job.retrying && <Badge accent>{text.retrying}</Badge>}
      facts={[
        lookUp(text.causes, job.cause) ?? job.cause,
        text.failed(job.failures, time(job.failedAt)),
        job.userId && text.workspace(job.userId, job.agentId),
        lookUp(text.next, job.kind),
      ]}
    >
      {job.retriable && !job.retrying && (
        <Button small icon={RotateCw} busy={retry.isPending} onClick={() => retry.mutate(job.id)}>
          {text.retry}
        </Button>
      )}
    </Row>
  );
}
