import { ask } from "./support/administration";
import type { Person } from "./support/Person";
import { agentOf, expect, test } from "./support/team";

async function rate(person: Person, agent: string, rating: string) {
  const { runId } = await person.api.talk(agent, "/notes Hello");
  await person.api.send("PUT", `/runs/${runId}/feedback`, JSON.stringify({ rating }));
}

test("a user rates an answer and attaches it, and the owner sees that a version did worse", async ({
  team,
  model,
}) => {
  const [olga, ben] = [await team.join("olga"), await team.join("ben")];
  const agent = await agentOf(olga);
  await olga.write(
    agent,
    "skills/notes/SKILL.md",
    "---\nname: notes\ndescription: Takes notes.\n---\nNote it.",
  );
  await olga.api.post(`${agent}/grants`, { userId: ben.id, level: "run" });
  const done = { text: ["Done."] };
  await model.script(...Array.from({ length: 8 }, () => done), { text: ["Refunds take 90 days."] });
  for (const rating of ["up", "up", "up", "up"]) await rate(ben, agent, rating);
  await olga.write(agent, "AGENTS.md", "Be brief.");
  await olga.api.post(`${agent}/publish`, { note: "Shorter answers" });
  for (const rating of ["down", "down", "down"]) await rate(ben, agent, rating);
  await ask(olga, agent);

  await ben.page.goto(`${agent}/chat`);
  await ben.send("How long do refunds take?");
  await ben.button("Good answer").click();
  await expect(ben.button("Good answer")).toHaveAttribute("aria-pressed", "true");
  await ben.button("Good answer").click();
  await expect(ben.button("Good answer")).toHaveAttribute("aria-pressed", "false");
  await ben.button("Bad answer").click();
  await ben.field("Correction").fill("They take **30** days.");
  await ben.field("Attach the exchange for the editors").check();
  const copy = [
    "ben",
    "How long do refunds take?",
    "Refunds take 90 days.",
    "Bad answer",
    "They take **30** days.",
  ];
  await expect(ben.section("What the editors will get").getByRole("definition")).toHaveText(copy);
  await ben.inspectBoth("feedback-dialog");
  await ben.button("Send to the editors").click();
  await expect(ben.dialog).toBeHidden();
  await ben.page.reload();
  await expect(ben.button("Sent to the editors")).toBeVisible();
  await ben.inspect("feedback-given");
  await ben.unfoldPages();
  await expect(ben.link("Scorecard")).toBeHidden();

  await olga.page.setViewportSize({ width: 1360, height: 1200 });
  await olga.page.goto("/notices");
  await olga.link("“Scribe” has new feedback").click();
  await expect(olga.heading("Version 2 is doing worse than version 1")).toBeVisible();
  await expect(olga.rows("By version")).toHaveText([
    /Version 2.*Shorter answers.*0 good, 4 bad.*4 completed, 0 failed.*notes ×3/,
    /Version 1.*4 good, 0 bad.*notes ×4/,
  ]);
  await expect(olga.rows("Draft")).toContainText("1 completed");
  await expect(olga.rows("Open").getByRole("definition")).toHaveText(copy);
  await olga.inspectBoth("scorecard");
  await olga.button("Mark as dealt with").click();
  await expect(olga.page.getByText("Nothing is waiting.")).toBeVisible();
  await olga.tab("Dealt with").click();
  await expect(olga.rows("Dealt with")).toHaveCount(1);

  await ben.button("Sent to the editors").click();
  await ben.button("Withdraw feedback").click();
  await expect(ben.dialog).toBeHidden();
  await olga.page.reload();
  await expect(olga.rows("By version").first()).toContainText("0 good, 3 bad");
  await olga.tab("Dealt with").click();
  await expect(olga.page.getByText("Nothing has been dealt with yet.")).toBeVisible();
});
