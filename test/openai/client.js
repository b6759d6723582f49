// Uses Warren with OpenAI's client, which OPENAI_BASE_URL and OPENAI_API_KEY are all the setup of.
import assert from "node:assert/strict";
import OpenAI from "openai";

const client = new OpenAI();
const user = (content) => ({ role: "user", content });
const ask = (text, options) => client.chat.completions.create({ model: "Helper", messages: [user(text)], ...options });

const ids = [];
for await (const model of client.models.list()) ids.push(model.id);
assert.deepEqual(ids, ["Helper"]);
assert.equal((await client.models.retrieve("Helper")).owned_by, "node");

const first = await ask("Write", { temperature: 0.2, max_tokens: 100 });
const [answer] = first.choices;
assert.deepEqual([answer.message.content, answer.finish_reason], ["Written.", "stop"]);
assert.ok(first.usage.prompt_tokens > 0);

// The answer goes back as the client's own object, and the model still has the first turn's tool result.
const messages = [user("Write"), answer.message, user("Count")];
let streamed = "";
const second = await client.chat.completions
  .stream({ model: "Helper", messages, stream_options: { include_usage: true } })
  .on("content", (piece) => (streamed += piece))
  .finalChatCompletion();
assert.deepEqual([streamed, second.choices[0].message.content], Array(2).fill("1 results, 0 images"));
assert.ok(second.usage.completion_tokens > 0);

await assert.rejects(ask("Count", { n: 2 }), { status: 400, param: "n" });
await assert.rejects(client.models.retrieve("a/b"), { status: 404, code: "model_not_found" });
await assert.rejects(new OpenAI({ apiKey: "wrong" }).models.list(), { status: 401, code: "invalid_api_key" });
await assert.rejects(ask("Fail"), { status: 502, code: "model_unauthorized" });
await assert.rejects(
  async () => {
    for await (const chunk of await ask("Fail later", { stream: true })) assert.equal(chunk.choices[0].finish_reason, null);
  },
  { code: "model_unauthorized" },
);
