import { useMutation } from "@tanstack/react-query";
import { Bot, Square } from "lucide-react";
import { useState } from "react";
import type { TaskStarted, ToolResult } from "@/api/types";
import { IconButton } from "@/components/Button";
import { Disclosure } from "@/components/Disclosure";
import { Loaded } from "@/features/requests/Loaded";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { lookUp } from "@/i18n/translations";
import { cancelRun } from "../queries";
import { ToolStatus } from "../ToolStatus";
import { TaskTranscript } from "./TaskTranscript";
import { useText } from "./text";
import { useTask } from "./useTask";

const states = { running: "running", completed: "done", failed: "failed", cancelled: "stopped" } as const;

/** Work that was given to a subagent. It opens that subagent's conversation, with the cards of its own tasks. */
export function TaskCard({ task, result }: { task: TaskStarted; result?: ToolResult }) {
  const text = useText();
  const [open, setOpen] = useState(false);
  const { transcript, runId, status = "" } = useTask(task.taskId, result, open);
  const stop = useMutation({ mutationFn: cancelRun, onError: useErrorToast() });
  const state = lookUp(states, status);
  return (
    <div role="group" aria-label={text.task(task.subagent, task.label)} className="overflow-hidden card">
      <div className="flex items-center gap-2 pr-3">
        <Disclosure open={open} onToggle={setOpen} className="h-10 flex-1 pl-2.5 -outline-offset-2">
          <Bot className="text-accent" />
          <span className="max-w-2/3 shrink-0 truncate font-medium">{task.subagent}</span>
          <span className="truncate text-muted">{task.label}</span>
        </Disclosure>
        {/* The chat's own button stops only the run that is going, which such a task has outlived. */}
        {result && state === "running" && runId && (
          <>
            <span className="shrink-0 text-xs text-muted max-sm:sr-only">{text.background}</span>
            <IconButton
              icon={Square}
              label={text.stop}
              className="*:size-3! *:fill-current"
              busy={stop.isPending}
              onClick={() => stop.mutate(runId)}
            />
          </>
        )}
        {state && <ToolStatus state={state} />}
      </div>
      {open && (
        <div className="grid grid-cols-1 gap-2.5 border-t bg-canvas p-2 sm:p-3">
          <Loaded query={transcript}>
            {(loaded) => <TaskTranscript taskId={task.taskId} transcript={loaded} />}
          </Loaded>
        </div>
      )}
    </div>
  );
}
