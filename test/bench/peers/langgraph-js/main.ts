import { randomUUID } from "node:crypto";

import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import pg from "pg";
import { z } from "zod";

import { connections, databaseUrl, modelUrl, serve, writeFile } from "./handler.js";

const checkpointer = new PostgresSaver(new pg.Pool({ connectionString: databaseUrl, max: connections }));
await checkpointer.setup();

const agent = createAgent({
  model: new ChatOpenAI({ model: "fake", apiKey: "none", configuration: { baseURL: modelUrl } }),
  systemPrompt: "You keep notes.",
  tools: [
    tool(writeFile, {
      name: "write_file",
      description: "Write a file.",
      schema: z.object({ path: z.string(), content: z.string() }),
    }),
  ],
  checkpointer,
});

await serve(async function* (content) {
  const stream = await agent.stream(
    { messages: [{ role: "user", content }] },
    { configurable: { thread_id: randomUUID() }, streamMode: "messages" },
  );
  for await (const [message] of stream) {
    if (message.type === "ai") yield message.text;
  }
});
