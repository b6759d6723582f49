import { calls, type FakeModel, writes } from "./FakeModel";
import type { Person } from "./Person";

const skill = (name: string, description: string) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nBe brief, and cite the policy.\n`;

/** People's names for things can be wider than a phone, with nowhere to break. */
const long = (name: string) => `${name}_for_Europe_the_Middle_East_and_Africa_in_2027`;

const answer = `I saved the plan in [notes/plan.md](notes/plan.md).

| Day | Task |
|---|---|
| Monday | Draft the announcement |
| Friday | Release |
`;

/** Gives most pages something to show to `ada`, an admin. It returns a value for each parameter of the routes. */
export async function seed(ada: Person, ben: Person, model: FakeModel) {
  const { api } = ada;
  const put = (path: string, body: object) => api.send("PUT", path, JSON.stringify(body));
  const { id: agentId } = await api.post("/agents", {
    name: long("Support desk"),
    description: long("Answers customers from the handbook"),
    instructions: "Answer in the house style.\n",
  });
  const agent = `/agents/${agentId}`;
  await ada.write(agent, "knowledge/returns.md", "# Returns\n\nReturns end after 30 days.\n");
  await ada.write(agent, "skills/refunds/SKILL.md", skill("refunds", long("Works out refunds")));
  await ada.write(
    agent,
    "checks/late-return.yaml",
    "description: Returns end after 30 days.\nmessage: Can I still return it?\nexpect:\n  - says: 30 days\n",
  );
  await api.post(`${agent}/grants`, { userId: ben.id, level: "run" });
  await api.post(`${agent}/skills/publish`, { folder: "skills/refunds", note: "First version" });
  await api.post(`${agent}/schedules`, {
    name: long("Morning summary"),
    prompt: "Sum up yesterday’s tickets.",
    cron: "0 9 1 1 *",
    timeZone: "UTC",
  });
  await api.post(`${agent}/http-apis`, {
    api: {
      name: "billing",
      url: "https://billing.invalid",
      operations: [{ name: "get_invoice", path: "/" }],
    },
  });
  const other = await ben.api.post("/agents", {
    name: "研究助理",
    description: "阅读论文，并整理成每周简报。",
  });
  await ben.api.post(`/agents/${other.id}/grants`, { everyone: true, level: "fork" });
  await api.send("DELETE", `/agents/${(await api.post("/agents", { name: "Old helper" })).id}`);

  await model.otherwise({ text: ["Done."] });
  await model.script(
    calls(["memory_save", { content: long("Prefers reports"), reason: "You asked for less detail." }]),
    writes("notes/plan.md", "# This week\n"),
    { text: [answer], usage: { input: 12_400, output: 310 } },
  );
  const { conversationId, runId } = await api.talk(agent, "Plan my week, and keep it short");
  await put(`/runs/${runId}/feedback`, { rating: "up" });
  await model.script(writes("AGENTS.md", "Be brief.\n"));
  await api.talk(agent, long("Shorten your instructions"), "awaiting_approval");
  await ben.write(agent, "skills/greeting/SKILL.md", skill("greeting", "Greets a customer by name."));
  const { id: proposalId } = await ben.api.post(`${agent}/proposals`, {
    paths: ["skills/greeting/SKILL.md"],
  });

  const { id: groupId } = await api.post("/groups", { name: long("Research") });
  await api.send("PUT", `/groups/${groupId}/members/${ben.id}`);
  await put("/limits", { everyone: true, most: { tokens: 1_500_000 } });
  await api.post("/users/me/tokens", { name: long("Daily report"), scope: "chat" });
  await api.post("/vaults/organisation/secrets", {
    name: long("JIRA"),
    host: "jira.example.com",
    value: "x",
  });
  await api.post("/policies/organisation/rules", {
    tool: "execute",
    pattern: long("git push origin release"),
    behavior: "ask",
  });
  return { agentId, conversationId, proposalId, groupId };
}
