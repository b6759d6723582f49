import { EventSourceParserStream } from "eventsource-parser/stream";
import { isTransient } from "./http";
import { sendSignedIn } from "./session";
import type { Frame } from "./types";

interface Watcher {
  signal: AbortSignal;
  /** The last event that the watcher has, asked again on each connection. */
  lastSeq: () => number;
  onFrame: (frame: Frame) => void;
  onConnection: (connected: boolean) => void;
}

/**
 * Follows a conversation until the signal aborts, reconnecting whenever the stream ends.
 * It rejects only when the server refuses. EventSource won't do: it can't send a token.
 */
export async function watchConversation(conversationId: string, watcher: Watcher): Promise<void> {
  for (let failures = 0; !watcher.signal.aborted;) {
    try {
      const stream = await connect(conversationId, watcher);
      failures = 0;
      watcher.onConnection(true);
      await read(stream, watcher);
    } catch (error) {
      if (!isTransient(error)) throw error;
      failures++;
    }
    // Streams end in the ordinary course of things, so only repeated failures are worth a word.
    if (failures > 2) watcher.onConnection(false);
    const backoff = Math.min(250 * 2 ** failures, 5000);
    await new Promise((resolve) => setTimeout(resolve, backoff * (0.5 + Math.random() / 2)));
  }
}

async function connect(conversationId: string, { signal, lastSeq }: Watcher) {
  const url = `/api/v1/conversations/${encodeURIComponent(conversationId)}/events`;
  const headers = { Accept: "text/event-stream", "Last-Event-ID": String(lastSeq()) };
  return (await sendSignedIn(new Request(url, { headers, signal, cache: "no-store" }))).body;
}

async function read(stream: Response["body"], { onFrame }: Watcher) {
  if (!stream) return;
  const reader = stream
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    onFrame(JSON.parse(next.value.data) as Frame);
  }
}
