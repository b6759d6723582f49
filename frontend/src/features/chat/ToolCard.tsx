import clsx from "clsx";
import { EyeOff } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { Disclosure } from "@/components/Disclosure";
import { Literal } from "@/components/Literal";
import { onDemand } from "@/components/onDemand";
import { useAgent } from "@/features/agents/useAgent";
import { FileChip } from "@/features/files/FileLink";
import { useToolName } from "@/features/rules/toolText";
import { mustConnect } from "@/features/tools/calls";
import { PreviewButton } from "./previews/PreviewButton";
import { plainText, readResult } from "./terminal";
import { useText } from "./text";
import { stateOf, ToolStatus } from "./ToolStatus";
import { isCommand, viewOf } from "./toolView";
import type { ToolItem } from "./transcript";
import { WrittenPictures } from "./WrittenPictures";

// It has the words for every kind of rule, and most cards are never opened.
const ToolGrounds = onDemand(async () => (await import("./ToolGrounds")).ToolGrounds);

interface Props {
  item: ToolItem;
  /** The model is still writing the arguments. */
  streaming: boolean;
  /** The run is waiting for an approval. */
  held: boolean;
  /** What its command has printed so far. */
  output?: string;
}

export function ToolCard({ item, streaming, held, output }: Props) {
  const text = useText();
  const { call, result } = item;
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? (!result && !held);
  const name = useToolName()(call.tool);
  const { subject, before, body } = viewOf(call.tool, call.arguments);
  const command = result && !result.hidden && isCommand(call.tool) ? readResult(result.text) : undefined;
  const state = stateOf(item, held, command);
  const refused = state === "denied" || state === "unanswered";
  const pending = state === "held" && item.answer !== undefined;
  const asking = state === "held" && item.approval !== undefined && !pending;
  const paths = result?.paths ?? [];
  const inHeader = paths.length === 1 && !command;
  const outcome = command?.output ?? result?.text;
  return (
    <div role="group" aria-label={name} className="overflow-hidden card">
      <div className="flex items-center gap-2 pr-3">
        <Disclosure
          open={open}
          onToggle={setChosen}
          className="h-10 min-w-32 flex-1 pl-2.5 -outline-offset-2"
        >
          <span className="max-w-full shrink-0 truncate font-medium">{name}</span>
          {!paths.includes(subject) && (
            <span className="truncate font-mono text-xs text-muted">
              <Literal>{subject}</Literal>
            </span>
          )}
        </Disclosure>
        {inHeader && paths.map((path) => <Written key={path} path={path} />)}
        <ToolStatus state={state} command={command} />
      </div>
      {!inHeader && paths.length > 0 && (
        <div className="flex max-h-28 flex-wrap gap-1.5 overflow-y-auto px-3 pb-2.5">
          {paths.map((path) => (
            <Written key={path} path={path} />
          ))}
        </div>
      )}
      {result?.outcomeUnknown && (
        <p className="border-t bg-warning-soft px-3.5 py-2.5">{text.toolUnknownHint}</p>
      )}
      {result?.isError && mustConnect(call.tool, result.text) && <ConnectNote />}
      {result?.hidden && (
        <p className="flex gap-2 border-t px-2.5 py-2 text-[0.8125rem] text-muted">
          <EyeOff className="mt-0.5" />
          {text.toolHidden}
        </p>
      )}
      {open && before && <Block className="bg-danger-soft" content={before} />}
      {open && body && (
        <Block className={before ? "bg-accent-soft" : "bg-canvas"} content={body} tail={streaming} />
      )}
      {open && !result && output && <Block tail className="text-muted" content={plainText(output)} />}
      {open && result && outcome && !result.outcomeUnknown && !refused && (
        <Block className={result.isError ? "text-danger" : "text-muted"} content={outcome} />
      )}
      {(open || refused || pending) && !asking && (
        <ToolGrounds item={item} subject={subject} pending={pending} />
      )}
      <WrittenPictures paths={paths} />
    </div>
  );
}

function Written({ path }: { path: string }) {
  return (
    <div className="flex max-w-full min-w-0 items-center gap-1.5">
      <FileChip path={path} />
      <PreviewButton path={path} />
    </div>
  );
}

function ConnectNote() {
  const text = useText();
  return (
    <p className="border-t bg-warning-soft px-3.5 py-2.5">
      <Link to={`/agents/${useAgent().id}/tools`} className="font-medium underline">
        {text.toolConnect}
      </Link>
    </p>
  );
}

/** With `tail`, a reversed column keeps the newest lines in view as they arrive. */
function Block({ content, tail, className }: { content: string; tail?: boolean; className: string }) {
  return (
    <div
      tabIndex={0}
      className={clsx(
        "flex max-h-56 overflow-y-auto border-t -outline-offset-2",
        tail ? "flex-col-reverse" : "flex-col",
        className,
      )}
    >
      <pre className="px-3.5 py-2.5 text-xs leading-5 wrap-anywhere whitespace-pre-wrap">{content}</pre>
    </div>
  );
}
