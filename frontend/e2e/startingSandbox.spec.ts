import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect } from "./support/localSite";
import { agentOf } from "./support/team";

const test = base.extend<{ engine: { port: number; fail: () => void } }>({
  // A Docker engine that answers nothing until it is told to fail.
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  async engine({}, use) {
    const server = createServer(
      (_, response) => void failed.then(() => response.writeHead(500).end("The disk is full")),
    );
    const failed = once(server, "fail");
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use({ port: (server.address() as AddressInfo).port, fail: () => server.emit("fail") });
    server.close();
  },
  flags: ({ engine }, use) =>
    use(["--sandbox=docker", `--sandbox-docker-host=tcp://127.0.0.1:${engine.port}`]),
});

test("the console follows a first sandbox that is slow to start", async ({ ada, engine }) => {
  await ada.page.goto("/admin/sandbox");
  await expect(ada.section("Status")).toContainText("Commands wait for it");
  await ada.inspect("sandbox-starting");

  const chat = await ada.page.context().newPage();
  const note = chat.getByText("Agents can’t run commands here");
  const asked = chat.waitForResponse("**/api/v1/tools");
  await chat.goto(await agentOf(ada));
  await asked;
  // It asks again only once it has taken in the first answer.
  await chat.waitForRequest("**/api/v1/tools");
  await expect(note).toHaveCount(0);

  engine.fail();
  await expect(note).toBeVisible();
  await expect(ada.section("Status")).toContainText("The disk is full");
});
