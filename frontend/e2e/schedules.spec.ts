import { calls, writes } from "./support/FakeModel";
import { agentOf, expect, test } from "./support/team";

test("a user makes a schedule, allows it a call, and has the agent make another", async ({ team, model }) => {
  const ada = await team.join("ada", { timezoneId: "America/Los_Angeles" });
  const { id } = await ada.api.post("/agents", { name: "Scribe", permissionMode: "default" });
  await ada.page.goto(`/agents/${id}`);
  await ada.goTo("Schedules");
  await expect(ada.heading("No schedules")).toBeVisible();
  await ada.button("Add schedule").click();
  await ada.field("Name").fill("Wrap-up");
  await ada.field("Message").fill("Sum up my day.");
  await ada.field("Repeats").selectOption("By a cron expression");
  await ada.field("Cron expression").fill("* * * * *");
  await expect(ada.dialog).toContainText("at least 5 minutes apart");
  await ada.field("Repeats").selectOption("Monday to Friday");
  await ada.field("Time").fill("17:30");
  await expect(ada.field("Time zone")).toHaveValue("America/Los_Angeles");
  await expect(ada.rows("Next times")).toHaveText(Array(5).fill(/^(Mon|Tues|Wednes|Thurs|Fri)day.* 17:30$/));
  await ada.inspect("schedule-dialog");
  await ada.confirm("Create");
  const card = ada.section("Wrap-up");
  await expect(card).toContainText("Monday to Friday at 17:30 (America/Los_Angeles)");
  await ada.choose("Wrap-up", "Pause");
  await expect(card).toContainText("Paused");

  await model.script(writes("days/today.md", "Quiet."), { text: ["Written."] });
  await ada.button("Run now").click();
  await expect(ada.approval()).toContainText("for this schedule only");
  await ada.button("Always allow").click();
  await expect(ada.answer).toContainText("Written.");
  await ada.goTo("Schedules");
  await ada.button("History").click();
  await ada.button("Its own rules").click();
  await expect(ada.rows("History")).toContainText(["Completed"]);
  await expect(ada.rows("Its own rules")).toContainText(["days/**"]);
  await ada.inspectBoth("schedules");
  await ada.choose("Wrap-up", "Delete");
  await ada.confirm("Delete");

  const wanted = { action: "create", name: "Leap", prompt: "Say hooray.", cron: "0 9 29 2 *" };
  await model.script(calls(["schedule_manage", wanted]), { text: ["It is set."] });
  await ada.newChat();
  await ada.send("Cheer me on leap days");
  await expect(ada.approval()).toContainText("Say hooray.");
  await expect(ada.button("Always allow")).toBeHidden();
  await ada.inspect("schedule-approval");
  await ada.button("Allow once").click();
  await expect(ada.answer).toContainText("It is set.");
  await ada.goTo("Schedules");
  await expect(ada.section("Leap")).toContainText(/February 29, \d+.* 09:00/);
});

test("notices tell of an unattended run", async ({ team, model }) => {
  const ada = await team.join("ada");
  const agent = await agentOf(ada);
  await model.script(writes(".env", "A=1"), { text: ["Time for tea."] });
  const soon = () => new Date(Date.now() + 15_000).toISOString().slice(0, 19);
  await ada.api.post(`${agent}/schedules`, {
    name: "Tea",
    prompt: "Remind me.",
    at: soon(),
    timeZone: "UTC",
  });
  await expect
    .poll(async () => JSON.stringify(await ada.api.get("/me/notices")), { timeout: 60_000 })
    .toContain("schedule_answered");

  await ada.page.goto(agent);
  await ada.link("Notices 2").click();
  await expect(ada.rows("Notices")).toContainText(["“Tea” has an answer for you", "Write file"]);
  await ada.inspectBoth("notices");
  await ada.button("Mark all as read").click();
  await expect(ada.link("Notices")).toBeVisible();
  await ada.link("“Tea” has an answer for you").click();
  await expect(ada.answer).toContainText("Time for tea.");
});
