import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Check, Undo2 } from "lucide-react";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Rows } from "@/components/Row";
import { TabList, TabPanel, Tabs } from "@/components/Tabs";
import { useAgent } from "@/features/agents/useAgent";
import { CaptureButton } from "@/features/checks/CaptureButton";
import { LoadedList } from "@/features/requests/LoadedList";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useFormat } from "@/i18n/format";
import { Copy } from "./Copy";
import { type AttachedFeedback, attachedQuery, resolveFeedback } from "./queries";
import { useText } from "./text";

const states = ["open", "resolved"] as const;

/** What users have sent to the open agent's editors. */
export function AttachedList() {
  const text = useText();
  return (
    <section aria-label={text.attached} className="flex">
      <Tabs defaultValue="open">
        <div className="mb-3 flex flex-wrap items-end justify-between gap-3">
          <div>
            <h2 className="text-base font-semibold">{text.attached}</h2>
            <p className="text-muted">{text.attachedHint}</p>
          </div>
          <TabList label={text.attached} tabs={text.states} />
        </div>
        {states.map((state) => (
          <TabPanel key={state} value={state}>
            <Entries state={state} />
          </TabPanel>
        ))}
      </Tabs>
    </section>
  );
}

function Entries({ state }: { state: (typeof states)[number] }) {
  const text = useText();
  const query = useInfiniteQuery(attachedQuery(useAgent().id, state === "resolved"));
  return (
    <>
      <LoadedList query={query} empty={text.none[state]}>
        {(entries) => (
          <Rows label={text.states[state]}>
            {entries.map((feedback) => (
              <Entry key={feedback.id} feedback={feedback} />
            ))}
          </Rows>
        )}
      </LoadedList>
    </>
  );
}

function Entry({ feedback }: { feedback: AttachedFeedback }) {
  const text = useText();
  const format = useFormat();
  const agentId = useAgent().id;
  const { id, resolved, rating, correction, exchange } = feedback;
  const toggle = useMutation({
    mutationFn: () => resolveFeedback(agentId, id, !resolved),
    onError: useErrorToast(),
  });
  return (
    <li className="grid grid-cols-1 gap-2 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <Badge>{text.version(feedback.version)}</Badge>
        <span className="mr-auto text-[0.8125rem] text-muted">{format.time(feedback.createdAt)}</span>
        <CaptureButton origin={{ agentId, feedbackId: id }} />
        <Button small icon={resolved ? Undo2 : Check} busy={toggle.isPending} onClick={() => toggle.mutate()}>
          {resolved ? text.reopen : text.resolve}
        </Button>
      </div>
      <Copy rating={rating} correction={correction} exchange={exchange} />
    </li>
  );
}
