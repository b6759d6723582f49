import { expect, test } from "./support/fixtures";

test("the API reference is found from the tokens, searched and read", async ({ ui, page, member }) => {
  await page.goto(`${member.origin}/account/tokens`);
  await ui.link("API reference").click();
  await expect(ui.section("Agent")).toContainText("Creates an agent that the caller owns.");
  await ui.inspect("reference");

  await ui.field("Search the API").fill("post chat/completions");
  await expect(page.getByRole("main").getByRole("heading", { level: 2 })).toHaveText(["OpenAI"]);
  await ui.button("POST /v1/chat/completions").click();
  await ui.button("messages OpenAiMessage[]").click();
  await expect(ui.section("OpenAI")).toContainText('role "system" | "developer"');
  await ui.inspectBoth("reference-operation");

  await ui.field("Search the API").fill("no such thing as a zebra");
  await expect(page.getByText("No operation matches.")).toBeVisible();
  const download = page.waitForEvent("download");
  await ui.link("OpenAPI file").click();
  expect(await (await download).failure()).toBeNull();
});

test("a chat from an OpenAI client goes on in the console", async ({ ui, page, member, agent, model }) => {
  const token = await member.post<{ value: string }>("/users/me/tokens", { name: "a", scope: "chat" });
  await model.script({ text: ["Lisbon."] }, { text: ["Rome."] });
  const answer = await page.request.post("/v1/chat/completions", {
    headers: { Authorization: `Bearer ${token.value}` },
    data: {
      model: "Scribe",
      messages: [
        { role: "user", content: "The capital of France?" },
        { role: "assistant", content: "Paris." },
        { role: "user", content: "And of Portugal?" },
      ],
    },
  });
  const { warren } = (await answer.json()) as { warren: { conversation_id: string } };
  await page.goto(`${agent.path}/chat/${warren.conversation_id}`);
  await ui.send("And of Italy?");
  await expect(page.getByRole("article", { name: "Answer" })).toContainText(["Paris.", "Lisbon.", "Rome."]);
  await ui.inspect("from-openai");
});
