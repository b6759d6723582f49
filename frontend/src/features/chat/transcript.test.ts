import { describe, expect, test } from "vitest";
import type { Approval, Frame, JournalEvent, Part } from "@/api/types";
import {
  emptyTranscript,
  lastSeq,
  outageOf,
  type Transcript,
  waitingIn,
  withFrame,
  withOlder,
} from "./transcript";

type Kind = Omit<JournalEvent, "seq" | "runId" | "createdAt" | "replacedBy">;

const journal = (...entries: [string, Kind][]) =>
  entries.map(([runId, kind], index) => ({ seq: index + 1, runId, createdAt: "", replacedBy: 0, ...kind }));
const asks = (text: string, replacesFrom = 0): Kind => ({
  userMessage: { text, attachments: [], retryOf: "", report: null, replacesFrom, imported: false },
});
const says = (...parts: Part[]): Kind => ({
  assistantMessage: { parts, modelId: "m", stop: "done", usage: null, contextWindow: 0 },
});
const calls = (id: string, json = "{}", tool = "read_file"): Part => ({
  toolCall: { id, tool, arguments: json },
});
const answers = (callId: string, text: string): Kind => ({
  toolResult: {
    callId,
    text,
    isError: false,
    outcomeUnknown: false,
    hidden: false,
    paths: [],
    decision: null,
  },
});
const starts: Kind = { runStarted: {} };
const ends = (status: string): Kind => ({ runEnded: { status, failure: null } });
const preview = (deltas: Part[], restart = false): Frame => ({ preview: { runId: "a", restart, deltas } });

const fold = (events: JournalEvent[], ...frames: Frame[]) =>
  [...events.map((event) => ({ event })), ...frames].reduce(withFrame, emptyTranscript);
const begun = journal(["a", asks("Hi")], ["a", starts]);

describe("the journal", () => {
  test("groups interleaved events by run", () => {
    const { runs } = fold(
      journal(
        ["a", asks("One")],
        ["a", starts],
        ["b", asks("Two")],
        ["a", says({ text: "Yes" })],
        ["a", ends("completed")],
      ),
    );
    expect(runs).toMatchObject([
      { id: "a", status: "completed", items: [{ kind: "text", text: "Yes" }] },
      { id: "b", status: "queued", items: [] },
    ]);
  });

  test("ignores an event that is delivered again", () => {
    const events = journal(["a", asks("Hi")], ["a", says({ text: "Once" })]);
    expect(fold([...events, ...events])).toEqual(fold(events));
  });

  test("counts an event of an unknown kind, and shows nothing for it", () => {
    const transcript = fold(journal(["a", asks("Hi")], ["a", starts], ["a", {}]));
    expect(lastSeq(transcript)).toBe(3);
    expect(transcript.runs).toEqual(fold(begun).runs);
  });

  test("gives each call its own result when a provider reuses ids", () => {
    const { runs } = fold(
      journal(
        ["a", says(calls("0"))],
        ["a", answers("0", "first")],
        ["a", says(calls("0"))],
        ["a", answers("0", "second")],
      ),
    );
    expect(runs[0]?.items).toMatchObject([{ result: { text: "first" } }, { result: { text: "second" } }]);
  });

  test("notes an answer that was cut off", () => {
    const { runs } = fold(
      journal([
        "a",
        { assistantMessage: { parts: [], modelId: "m", stop: "length", usage: null, contextWindow: 0 } },
      ]),
    );
    expect(runs[0]?.items).toEqual([{ kind: "stop", reason: "length" }]);
  });
});

describe("a preview", () => {
  test("continues text of the same kind, and calls by id", () => {
    const { runs } = fold(
      begun,
      preview([{ reasoning: "Hm" }, { reasoning: "m." }, { text: "He" }]),
      preview([{ text: "llo" }, calls("1", '{"a"'), calls("2", "{")]),
      preview([calls("1", ":1}", "")]),
    );
    expect(runs[0]?.preview).toEqual([
      { kind: "reasoning", text: "Hmm." },
      { kind: "text", text: "Hello" },
      { kind: "tool", call: { id: "1", tool: "read_file", arguments: '{"a":1}' } },
      { kind: "tool", call: { id: "2", tool: "read_file", arguments: "{" } },
    ]);
  });

  test("starts again on a restart", () => {
    const { runs } = fold(begun, preview([{ text: "Wrong" }]), preview([{ text: "Right" }], true));
    expect(runs[0]?.preview).toEqual([{ kind: "text", text: "Right" }]);
  });

  test.each([says({ text: "Whole" }), ends("failed")])("gives way to %j", (kind) => {
    const { runs } = fold(begun, preview([{ text: "Wh" }]), {
      event: { seq: 3, runId: "a", createdAt: "", replacedBy: 0, ...kind },
    });
    expect(runs[0]?.preview).toEqual([]);
  });

  test("is dropped once its run has ended", () => {
    const { runs } = fold(journal(["a", asks("Hi")], ["a", ends("cancelled")]), preview([{ text: "Late" }]));
    expect(runs[0]?.preview).toEqual([]);
  });

  test("leaves other runs identical", () => {
    const before = fold(journal(["z", asks("Old")], ["z", ends("completed")], ["a", asks("New")]));
    expect(withFrame(before, preview([{ text: "Hi" }])).runs[0]).toBe(before.runs[0]);
  });
});

describe("an outage", () => {
  const waits: Kind = { notice: { reason: "waiting", message: "Down" } };
  const events = journal(["a", asks("Hi")], ["a", starts], ["a", waits]);
  const shown = ({ runs }: Transcript) => runs.map(outageOf)[0];

  test("shows until an answer arrives, and again if that attempt is dropped", () => {
    expect(shown(fold(events))).toBe("Down");
    expect(shown(fold(events, preview([{ text: "He" }])))).toBeUndefined();
    expect(shown(fold(events, preview([{ text: "He" }]), preview([], true)))).toBe("Down");
  });

  test.each([says({ text: "Back" }), ends("cancelled")])("ends with %j", (kind) => {
    expect(shown(fold(journal(["a", waits], ["a", kind])))).toBeUndefined();
  });

  test("does not come back with an earlier page", () => {
    const live = fold(events.slice(1), preview([{ text: "He" }]));
    expect(shown(withOlder(live, { events: events.slice(0, 1), nextPageToken: "" }))).toBeUndefined();
  });
});

describe("paging", () => {
  const events = journal(
    ["a", asks("One")],
    ["a", says(calls("1"))],
    ["b", asks("Two")],
    ["a", answers("1", "text")],
    ["a", starts],
  );

  test("keeps runs in order when a page begins in the middle of one", () => {
    const { runs } = withOlder(emptyTranscript, { events: events.slice(2), nextPageToken: "more" });
    expect(runs.map(({ id }) => id)).toEqual(["a", "b"]);
  });

  test.each([1, 2, 3, 4])("reads the same when split at event %i", (at) => {
    const tail = withOlder(emptyTranscript, { events: events.slice(at), nextPageToken: "more" });
    expect(withOlder(tail, { events: events.slice(0, at), nextPageToken: "" })).toEqual(fold(events));
  });

  test("keeps the answer that is being written", () => {
    const live = fold(events.slice(3), preview([{ text: "So far" }]));
    const { runs } = withOlder(live, { events: events.slice(0, 3), nextPageToken: "" });
    expect(runs[0]?.preview).toEqual([{ kind: "text", text: "So far" }]);
  });
});

describe("approvals", () => {
  const requests = (callId: string): Kind => ({
    approvalRequested: { id: `for-${callId}`, callId, tool: "execute", arguments: "{}" } as Approval,
  });
  const decides = (callId: string): Kind => ({
    approvalDecided: { approvalId: `for-${callId}`, callId, decision: "once", reason: "" },
  });
  const waiting = (...kinds: Kind[]) =>
    fold(journal(...kinds.map((kind): [string, Kind] => ["a", kind])))
      .runs.flatMap(waitingIn)
      .map(({ id }) => id);
  const batch = [asks("Hi"), says(calls("1"), calls("2")), requests("1"), requests("2")];

  test("wait until each is decided, or the run ends", () => {
    expect(waiting(...batch)).toEqual(["for-1", "for-2"]);
    expect(waiting(...batch, decides("2"))).toEqual(["for-1"]);
    expect(waiting(...batch, ends("cancelled"))).toEqual([]);
  });

  test("wait although their call is on an earlier page", () => {
    expect(waiting(requests("1"), requests("2"), decides("1"))).toEqual(["for-2"]);
  });
});

test("a command's output grows, starts over on a replay, and gives way to its result", () => {
  const prints = (text: string, restart = false) => preview([{ toolOutput: { callId: "1", text } }], restart);
  const events = journal(["a", asks("Hi")], ["a", says(calls("1"))], ["a", answers("1", "ab")]);
  const output = (...frames: Frame[]) => fold(events.slice(0, 2), ...frames).runs[0]?.output?.text;
  expect(output(prints("a"), prints("b"))).toBe("ab");
  expect(output(prints("a"), prints("ab", true))).toBe("ab");
  expect(output(prints("a"), { event: events[2] })).toBeUndefined();
});

describe("an edit", () => {
  const events = journal(
    ["a", asks("First")],
    ["a", starts],
    ["b", asks("Second")],
    ["a", says({ text: "One" })],
    ["a", ends("completed")],
    ["b", starts],
    ["b", ends("completed")],
    ["c", asks("Third")],
    ["c", ends("cancelled")],
    ["d", asks("Second, edited", 3)],
  );
  const standing = events.filter(({ runId }) => runId === "a" || runId === "d");

  test("takes out its run and later ones, and keeps all of the run that it had waited for", () => {
    expect(fold(events)).toEqual(withOlder(emptyTranscript, { events: standing, nextPageToken: "" }));
    expect(fold(events).runs.map(({ id, items }) => [id, items.length])).toEqual([
      ["a", 1],
      ["d", 0],
    ]);
  });

  test("takes out a run whose message is not loaded", () => {
    const tail = withOlder(emptyTranscript, { events: events.slice(5, -1), nextPageToken: "more" });
    const edited = withFrame(tail, { event: events.at(-1) });
    expect(edited.runs.map(({ id }) => id)).toEqual(["d"]);
    expect(withOlder(edited, { events: standing.slice(0, -1), nextPageToken: "" })).toEqual(fold(events));
  });
});
