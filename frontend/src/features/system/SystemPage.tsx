import { useQuery } from "@tanstack/react-query";
import { Page } from "@/components/Page";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { FailedJobs } from "./FailedJobs";
import { systemQuery } from "./queries";
import { Queues } from "./Queues";
import { Runners } from "./Runners";
import { Sandboxes } from "./Sandboxes";
import { useText } from "./text";

export function SystemPage() {
  const text = useText();
  const system = useQuery(systemQuery);
  return (
    <Page title={text.status} description={text.statusHint}>
      {/* Figures that have stopped coming must not pass for current ones. */}
      {system.isRefetchError && <ErrorNotice error={system.error} onRetry={system.refetch} />}
      <Loaded query={system}>
        {(now) => (
          <>
            <Runners runners={now.runners} version={now.version} />
            <Queues queues={now.queues} chatQueues={now.chatQueues} />
            <FailedJobs jobs={now.failedJobs} count={now.failedJobCount} />
            <Sandboxes />
          </>
        )}
      </Loaded>
    </Page>
  );
}
