// Folds a conversation's journal and previews into what the chat shows. It is pure, and
// an update leaves the runs that it does not touch identical, so they are not drawn again.
import type {
  Approval,
  ApprovalDecided,
  Decision,
  Failure,
  Frame,
  JournalEvent,
  Learned,
  Notice,
  Part,
  Preview,
  TaskStarted,
  ToolCall,
  ToolOutput,
  ToolResult,
  UserMessage,
} from "@/api/types";

// The end of what a running command prints is kept, up to this many characters.
const maxLiveOutput = 32_000;

export interface ToolItem {
  kind: "tool";
  call: ToolCall;
  approval?: Approval;
  answer?: ApprovalDecided;
  decision?: Decision | null;
  /** The work that it gave to a subagent. */
  task?: TaskStarted;
  result?: ToolResult;
}

export type Item =
  | { kind: "text" | "reasoning"; text: string }
  | ToolItem
  | { kind: "notice"; notice: Notice }
  | { kind: "learned"; lesson: Learned }
  | { kind: "compacted"; summary: string }
  | { kind: "stop"; reason: string };

export interface Run {
  id: string;
  /** Missing while the page of history that holds it is not loaded. */
  message?: UserMessage;
  /** The event that holds the message. */
  seq?: number;
  status: string;
  items: Item[];
  /** The answer that is being written. */
  preview: Item[];
  /** What the running command has printed. */
  output?: ToolOutput;
  modelId?: string;
  failure?: Failure | null;
  /** What was down, until the run's next event. An attempt that fails again is not announced again. */
  outage?: string;
}

export interface Transcript {
  events: JournalEvent[];
  runs: Run[];
  /** Leads to the events before the first. Empty at the start of the journal. */
  olderToken: string;
}

export const emptyTranscript: Transcript = { events: [], runs: [], olderToken: "" };

export const lastSeq = (transcript: Transcript) => transcript.events.at(-1)?.seq ?? 0;

export const isUnfinished = (run: Run) => !["completed", "failed", "cancelled"].includes(run.status);

export const asStopped = (run: Run): Run =>
  isUnfinished(run) ? { ...run, status: "cancelled", preview: [], outage: undefined } : run;

export const openApprovalOf = (item: Item) =>
  item.kind === "tool" && !item.answer && !item.result ? item.approval : undefined;

/** The approvals that the run is parked on. */
export const waitingIn = (run: Run): Approval[] =>
  isUnfinished(run) ? run.items.flatMap((item) => openApprovalOf(item) ?? []) : [];

/** What the run is waiting for, unless an answer is arriving. */
export const outageOf = (run: Run) => (run.preview.length === 0 ? run.outage : undefined);

/** How many tokens the model's latest answer and its prompt came to, and how many it has room for. */
export function contextOf({ events }: Transcript) {
  const answer = events.findLast((event) => event.assistantMessage?.usage?.inputTokens)?.assistantMessage;
  if (!answer?.usage || answer.contextWindow === 0) return undefined;
  return { used: answer.usage.inputTokens + answer.usage.outputTokens, room: answer.contextWindow };
}

/** Puts a page of history before what is already there. */
export function withOlder(
  transcript: Transcript,
  page: { events: JournalEvent[]; nextPageToken: string },
): Transcript {
  const first = transcript.events[0]?.seq ?? Infinity;
  const events = [...page.events.filter(({ seq }) => seq < first), ...transcript.events];
  const previews = new Map(
    transcript.runs.map((run) => [run.id, { preview: run.preview, output: run.output }]),
  );
  const runs = events.reduce(addEvent, []).map((run) => ({ ...run, ...previews.get(run.id) }));
  return { events, runs, olderToken: page.nextPageToken };
}

export function withFrame(transcript: Transcript, { event, preview }: Frame): Transcript {
  if (event && event.seq > lastSeq(transcript)) {
    const from = event.userMessage?.replacesFrom;
    const kept = from ? withoutRunsFrom(transcript, from) : transcript;
    return { ...kept, events: [...kept.events, event], runs: addEvent(kept.runs, event) };
  }
  if (preview) {
    const runs = transcript.runs.map((run) =>
      run.id === preview.runId && isUnfinished(run) ? applyPreview(run, preview) : run,
    );
    return { ...transcript, runs };
  }
  return transcript;
}

/** Pages of history come without what was replaced, so only the stream calls for this. */
function withoutRunsFrom(transcript: Transcript, from: number): Transcript {
  // A message that is not loaded was sent before the first event that is.
  const unloaded = (transcript.events[0]?.seq ?? 0) - 1;
  const runs = transcript.runs.filter(({ seq = unloaded }) => seq < from);
  const kept = new Set(["", ...runs.map(({ id }) => id)]);
  return { ...transcript, runs, events: transcript.events.filter(({ runId }) => kept.has(runId)) };
}

/** The files that a run and all later ones changed, and the tools by which they acted outside. */
export function effectsFrom({ runs, events }: Transcript, runId: string) {
  const first = runs.find(({ id }) => id === runId)?.message?.retryOf;
  const start = runs.findIndex(({ id }) => id === first || id === runId);
  const later = runs.slice(Math.max(start, 0));
  const ids = new Set(later.map(({ id }) => id));
  const begun = new Set(
    events.filter((event) => ids.has(event.runId)).map((event) => event.toolStarted?.callId),
  );
  const calls = later.flatMap(({ items }) => items.filter((item) => item.kind === "tool"));
  return {
    paths: [...new Set(calls.flatMap(({ result }) => result?.paths ?? []))],
    tools: [
      ...new Set(calls.filter(({ call, task }) => task ?? begun.has(call.id)).map(({ call }) => call.tool)),
    ],
  };
}

function addEvent(runs: Run[], event: JournalEvent): Run[] {
  // What is learned between conversations is of no run, and is shown after the last that ended.
  const index = runs.findLastIndex((run) => (event.runId ? run.id === event.runId : !isUnfinished(run)));
  const known = runs[index];
  if (known) return runs.with(index, applyEvent(known, event));
  if (!event.runId) return runs;

  const run = applyEvent({ id: event.runId, status: "running", items: [], preview: [] }, event);
  // A run whose message is on an earlier page was sent before every run whose message is here.
  const place = run.message ? runs.length : runs.filter(({ message }) => !message).length;
  return runs.toSpliced(place, 0, run);
}

function applyEvent(before: Run, event: JournalEvent): Run {
  if (event.notice?.reason === "waiting") return { ...before, outage: event.notice.message, preview: [] };
  const run = { ...before, outage: undefined };
  if (event.userMessage) return { ...run, message: event.userMessage, seq: event.seq, status: "queued" };
  if (event.runStarted) return { ...run, status: "running" };
  if (event.assistantMessage) {
    const { parts, modelId, stop } = event.assistantMessage;
    const items = [...run.items, ...parts.flatMap(itemsOf)];
    if (stop !== "done") items.push({ kind: "stop", reason: stop });
    return { ...run, items, modelId, preview: [] };
  }
  const {
    approvalRequested,
    approvalDecided: answer,
    toolStarted,
    taskStarted: task,
    toolResult: result,
  } = event;
  if (approvalRequested) return askAbout(run, approvalRequested);
  if (answer) return amendCall(run, answer.callId, { answer });
  if (toolStarted) return amendCall(run, toolStarted.callId, { decision: toolStarted.decision });
  if (task) return amendCall(run, task.callId, { task, decision: task.decision });
  if (result) {
    const news = { result, ...(result.decision && { decision: result.decision }) };
    return amendCall({ ...run, output: undefined }, result.callId, news);
  }
  if (event.notice) return { ...run, items: [...run.items, { kind: "notice", notice: event.notice }] };
  if (event.learned) return { ...run, items: [...run.items, { kind: "learned", lesson: event.learned }] };
  if (event.compacted) {
    return { ...run, items: [...run.items, { kind: "compacted", summary: event.compacted.summary }] };
  }
  if (event.runEnded) return { ...run, ...event.runEnded, preview: [] };
  return run;
}

function itemsOf({ text, reasoning, toolCall }: Part): Item[] {
  if (toolCall) return [{ kind: "tool", call: toolCall }];
  if (reasoning) return [{ kind: "reasoning", text: reasoning }];
  return text ? [{ kind: "text", text }] : [];
}

/** Models reuse ids, so an event is about the first call with its id that has no result yet. */
const indexOfCall = (run: Run, callId: string) =>
  run.items.findIndex((item) => item.kind === "tool" && item.call.id === callId && !item.result);

function amendCall(run: Run, callId: string, news: Partial<ToolItem>): Run {
  const index = indexOfCall(run, callId);
  const item = run.items[index];
  return item?.kind === "tool" ? { ...run, items: run.items.with(index, { ...item, ...news }) } : run;
}

function askAbout(run: Run, approval: Approval): Run {
  const { callId: id, tool, arguments: source } = approval;
  if (indexOfCall(run, id) >= 0) return amendCall(run, id, { approval, answer: undefined });
  // The call is on a page of history that is not loaded, and must be decided all the same.
  return { ...run, items: [...run.items, { kind: "tool", call: { id, tool, arguments: source }, approval }] };
}

function applyPreview(run: Run, { restart, deltas }: Preview): Run {
  return {
    ...run,
    preview: deltas.flatMap(itemsOf).reduce(addDelta, restart ? [] : run.preview),
    output: deltas.reduce(addOutput, restart ? undefined : run.output),
  };
}

function addOutput(before: ToolOutput | undefined, { toolOutput }: Part): ToolOutput | undefined {
  if (!toolOutput) return before;
  const { callId, text } = toolOutput;
  return { callId, text: ((before?.callId === callId ? before.text : "") + text).slice(-maxLiveOutput) };
}

function addDelta(items: Item[], delta: Item): Item[] {
  if (delta.kind === "tool") {
    const index = items.findIndex((item) => item.kind === "tool" && item.call.id === delta.call.id);
    const item = items[index];
    if (item?.kind !== "tool") return [...items, delta];
    const { id, tool, arguments: before } = item.call;
    return items.with(index, {
      kind: "tool",
      call: { id, tool: tool || delta.call.tool, arguments: before + delta.call.arguments },
    });
  }
  const last = items.at(-1);
  if (last && "text" in last && "text" in delta && last.kind === delta.kind) {
    return items.with(-1, { kind: last.kind, text: last.text + delta.text });
  }
  return [...items, delta];
}
