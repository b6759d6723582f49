import { agentOf, expect, test } from "./support/team";

test("the agents page keeps mine and others' apart, pages and searches", async ({ team }) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  await agentOf(ada, [ben, "edit"]);
  await ben.api.post("/agents", { name: "Cook", description: "Plans the week’s meals." });
  await ben.page.goto("/agents");
  await expect(ben.shelf("Your agents")).toHaveText([/Cook/]);
  await expect(ben.shelf("Shared with you")).toHaveText([/Scribe.*Can edit.*By ada/]);
  await ben.inspect("gallery");

  for (let number = 1; number <= 12; number++) await ben.api.post("/agents", { name: `Helper ${number}` });
  await ben.page.reload();
  await expect(ben.shelf("Your agents")).toHaveCount(12);
  await ben.button("Show more").click();
  await expect(ben.shelf("Your agents").last()).toContainText("Cook");

  await ben.field("Search agents").fill("meals");
  await expect(ben.shelf("Your agents")).toHaveText([/Cook/]);
  await expect(ben.shelf("Shared with you")).toHaveCount(0);
  await ben.field("Search agents").fill("ADA");
  await expect(ben.shelf("Shared with you")).toHaveText([/Scribe/]);
  await expect(ben.page.getByRole("region", { name: "Your agents" })).toContainText("None matches");
});

test("a deleted agent rests in the bin, comes back with its sharing, and can be erased", async ({ team }) => {
  const ada = await team.join("ada");
  const ben = await team.join("ben");
  const agent = await agentOf(ada, [ben, "run"]);
  await ben.write(agent, "mine.md", "Ben’s own.");
  await ben.page.goto(agent);
  await expect(ben.composer).toBeVisible();
  const remove = async () => {
    await ada.goTo("Settings");
    await ada.button("Delete agent").click();
    await ada.confirm("Delete");
    await ada.link("Bin").click();
  };

  await ada.page.goto(agent);
  await remove();
  await expect(ada.rows("Bin")).toHaveText([/Scribe.*30 days left/]);
  await ada.inspect("bin");
  await ben.lookAgain();
  await expect(ben.page.getByText("You no longer have “Scribe”")).toBeVisible();

  await ada.button("Restore").click();
  await expect(ada.heading("The bin is empty")).toBeVisible();
  await ben.lookAgain();
  await expect(ben.composer).toBeVisible();

  await ada.link("Go to your agents").click();
  await ada.shelf("Your agents").click();
  await remove();
  await ada.choose("Scribe", "Erase now");
  await ada.confirm("Erase now");
  await expect(ada.heading("The bin is empty")).toBeVisible();
  await ada.page.goto(agent);
  await expect(ada.alert).toContainText("This doesn’t exist");
  await ben.page.goto(`${agent}/files?file=mine.md`);
  await expect(ben.editor("mine.md")).toHaveText("Ben’s own.");
});
