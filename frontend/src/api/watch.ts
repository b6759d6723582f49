import { EventSourceParserStream } from "eventsource-parser/stream";
import { hasStatus, isTransient } from "./http";
import { sendSignedIn } from "./session";
import type { Frame } from "./types";

interface Watcher {
  signal: AbortSignal;
  /** The last event that the watcher has, asked again on each connection. */
  lastSeq: () => number;
  /** Starts over when the server has fewer events than the watcher, as after a failover or a restore. */
  reload: () => Promise<void>;
  onFrame: (frame: Frame) => void;
  onConnection: (connected: boolean) => void;
}

// Three of the server's keep-alives. A connection whose other end has vanished is never closed, only silent.
const silenceLimit = 45_000;

/**
 * Follows a conversation until the signal aborts, reconnecting whenever the stream ends.
 * It rejects only when the server refuses. EventSource won't do: it can't send a token.
 */
export async function watchConversation(conversationId: string, watcher: Watcher): Promise<void> {
  for (let failures = 0; !watcher.signal.aborted;) {
    const silence = watchdog();
    try {
      const signal = AbortSignal.any([watcher.signal, silence.signal]);
      const open = () => connect(conversationId, watcher.lastSeq(), signal);
      const stream = await open().catch(async (error: unknown) => {
        if (!hasStatus(error, 400)) throw error;
        await watcher.reload();
        return open();
      });
      failures = 0;
      watcher.onConnection(true);
      await read(stream, watcher, silence.restart);
    } catch (error) {
      if (!isTransient(error)) throw error;
      failures++;
    } finally {
      silence.stop();
    }
    // Streams end in the ordinary course of things, so only repeated failures are worth a word.
    if (failures > 2) watcher.onConnection(false);
    const backoff = Math.min(250 * 2 ** failures, 5000);
    await new Promise((resolve) => setTimeout(resolve, backoff * (0.5 + Math.random() / 2)));
  }
}

function watchdog() {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = () => clearTimeout(timer);
  const restart = () => {
    stop();
    timer = setTimeout(() => controller.abort(), silenceLimit);
  };
  restart();
  return { signal: controller.signal, restart, stop };
}

async function connect(conversationId: string, lastSeq: number, signal: AbortSignal) {
  const url = `/api/v1/conversations/${encodeURIComponent(conversationId)}/events`;
  const headers = { Accept: "text/event-stream", "Last-Event-ID": String(lastSeq) };
  return (await sendSignedIn(new Request(url, { headers, signal, cache: "no-store" }))).body;
}

async function read(stream: Response["body"], { onFrame }: Watcher, onLife: () => void) {
  if (!stream) return;
  const reader = stream
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream({ onComment: onLife }))
    .getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    onLife();
    onFrame(JSON.parse(next.value.data) as Frame);
  }
}
