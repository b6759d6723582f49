import { memo, useState } from "react";
import { Callout } from "@/components/Callout";
import { Disclosure } from "@/components/Disclosure";
import { ApprovalCard } from "@/features/approvals/onDemand";
import { Markdown } from "@/features/markdown/Markdown";
import { lookUp } from "@/i18n/translations";
import { Compaction } from "./Compaction";
import { LessonNote } from "./LessonNote";
import { useOutcomeText } from "./outcomeText";
import { TaskCard } from "./tasks/TaskCard";
import { useText } from "./text";
import { TodoCard } from "./TodoCard";
import { ToolCard } from "./ToolCard";
import { todosOf } from "./toolView";
import { type Item, openApprovalOf } from "./transcript";

interface Props {
  item: Item;
  streaming: boolean;
  /** The run is waiting for an approval. */
  held: boolean;
  /** What the item's command has printed so far. */
  output?: string;
  /** It is a subagent's, whose requests for approval are answered at the foot of the chat. */
  nested?: boolean;
}

export const ItemView = memo(function ItemView({ item, streaming, held, output, nested }: Props) {
  const outcomes = useOutcomeText();
  switch (item.kind) {
    case "text":
      return item.text.trim() && <Markdown source={item.text} streaming={streaming} />;
    case "reasoning":
      return <Reasoning source={item.text} streaming={streaming} />;
    case "tool": {
      const approval = held && !nested && openApprovalOf(item);
      if (approval) return <ApprovalCard approval={approval} />;
      if (item.task) return <TaskCard task={item.task} result={item.result} />;
      const todos =
        item.call.tool === "todo_write" && !item.result?.isError ? todosOf(item.call.arguments) : [];
      if (todos.length > 0) return <TodoCard todos={todos} />;
      return <ToolCard item={item} streaming={streaming} held={held} output={output} />;
    }
    case "notice":
      return (
        <Callout tone="info" title={lookUp(outcomes.notices, item.notice.reason) ?? item.notice.message} />
      );
    case "learned":
      return <LessonNote lesson={item.lesson} />;
    case "compacted":
      return <Compaction summary={item.summary} />;
    case "stop": {
      const title = lookUp(outcomes.stops, item.reason);
      return title && <Callout tone="info" title={title} />;
    }
  }
});

/** Open while it is being written and closed after, unless the reader chooses. */
function Reasoning({ source, streaming }: { source: string; streaming: boolean }) {
  const text = useText();
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? streaming;
  return (
    <div className="text-muted">
      <Disclosure open={open} onToggle={setChosen} className="h-7 font-medium hover:text-ink">
        {streaming ? text.thinking : text.reasoning}
      </Disclosure>
      {open && (
        <p className="mt-1 ml-[7px] border-l-2 pl-4 leading-6 wrap-anywhere whitespace-pre-wrap">
          {source.trim()}
        </p>
      )}
    </div>
  );
}
