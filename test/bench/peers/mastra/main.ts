import { randomUUID } from "node:crypto";

import { Agent } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { createTool } from "@mastra/core/tools";
import { Memory } from "@mastra/memory";
import { PostgresStore } from "@mastra/pg";
import { z } from "zod";

import { connections, databaseUrl, modelUrl, serve, writeFile } from "./handler.js";

const storage = new PostgresStore({ id: "bench", connectionString: databaseUrl, max: connections });
await storage.init();

const notes = new Agent({
  id: "notes",
  name: "Notes",
  model: { id: "local/fake", url: modelUrl, apiKey: "none" },
  instructions: "You keep notes.",
  tools: {
    write_file: createTool({
      id: "write_file",
      description: "Write a file.",
      inputSchema: z.object({ path: z.string(), content: z.string() }),
      execute: writeFile,
    }),
  },
  memory: new Memory(),
});
const agent = new Mastra({ agents: { notes }, storage }).getAgent("notes");

await serve(async function* (message, user) {
  const output = await agent.stream(message, { memory: { thread: randomUUID(), resource: user } });
  yield* output.textStream;
});
