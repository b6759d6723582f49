// What the peers on Node.js share: the floor's protocol, and its way to write a file.

import { once } from "node:events";
import { open, writeFile as write } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set`);
  return value;
}

export const databaseUrl = setting("DATABASE_URL");
export const modelUrl = setting("MODEL_URL");
export const connections = Number(setting("CONNECTIONS"));
const folder = setting("FOLDER");

export async function writeFile({ path, content }: { path: string; content: string }): Promise<string> {
  await write(join(folder, basename(path)), content, { flush: true });
  await using entries = await open(folder);
  await entries.sync();
  return "done";
}

/** Answers each request with the text of one turn, in a new conversation. A failure ends the process. */
export async function serve(turn: (message: string, user: string) => AsyncIterable<string>): Promise<void> {
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for await (const chunk of turn(await text(request), basename(request.url ?? ""))) {
      if (chunk) response.write(chunk);
    }
    response.end();
  }
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => void answer(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  console.log(`ready at http://127.0.0.1:${(server.address() as AddressInfo).port}`);
}
