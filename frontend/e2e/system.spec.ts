import { ask, expect, test } from "./support/administration";
import { executes } from "./support/FakeModel";
import { agentOf } from "./support/team";

test.use({ flags: ["--learn-after", "100ms"] });

test("an admin sees runners, queues and sandboxes, and has a failed job tried again", async ({
  team,
  ada,
  model,
}) => {
  await ada.page.goto("/admin");
  await ada.link("Status").click();
  await expect(ada.rows("Runners")).toHaveText([/Alive.*Since.*0 of 1,000/]);
  await expect(ada.page.getByText("Nothing has failed.")).toBeVisible();
  await expect(ada.rows("Sandboxes")).toHaveText([/Built inReadybubblewrap.*0 of 32/]);

  const ben = await team.join("ben");
  const agent = await agentOf(ben);
  await model.script({ text: ["Noted."] }, { error: { status: 401, message: "No key fits: Ben's secret" } });
  await ask(ben, agent);
  const failed = ada.rows("Failed jobs");
  await expect.poll(() => ada.api.get("/system")).toMatchObject({ failedJobCount: 1 });
  await ada.lookAgain();
  await expect(failed).toHaveText([/Learning from conversationsThe model refused its key/]);
  await expect(failed).toContainText(`User ${ben.id}`);

  // Another agent's run, whose waiting makes no learning due.
  await model.script(executes("echo hello"));
  const { id } = await ben.api.post(`${await agentOf(ben)}/conversations`, {});
  const { runId } = await ben.api.post<{ runId: string }>(`/conversations/${id}/messages`, { text: "Go" });
  await expect.poll(() => ben.api.get(`/runs/${runId}`)).toMatchObject({ status: "awaiting_approval" });
  await ada.lookAgain();
  await expect(ada.page.getByRole("row", { name: "Waiting for approval" })).toHaveText(
    /approval1\d+ (sec|min)/,
  );
  await expect(ada.page.getByRole("main")).not.toContainText("secret");
  await ada.inspectBoth("system");

  await model.script({ text: ["1: The user says hello."], holdAfter: 0 });
  await ada.button("Try again").click();
  await expect(failed).toContainText("Trying again");
  await expect.poll(async () => (await model.requests()).length).toBe(4);
  await model.release();
  await expect(ada.page.getByText("Nothing has failed.")).toBeVisible();
  await ada.link("Audit log").click();
  await expect(ada.row("Entries", "Had a job tried again")).toContainText("ada");
});
