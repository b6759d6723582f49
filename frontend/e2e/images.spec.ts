import { expect, test } from "./support/localSite";

// No engine is needed to say what is on offer.
test.use({
  flags: [
    "--sandbox=docker",
    "--sandbox-docker-host=unix:///dev/null/docker.sock",
    "--sandbox-images=node:22,registry.example/data/science:4",
  ],
});

test("an admin sets mirrors, an editor chooses an image, and links use the public URL", async ({ ada }) => {
  await ada.page.setViewportSize({ width: 1360, height: 1400 });
  await ada.page.goto("/admin/sandbox");
  await expect(ada.section("Images").getByRole("listitem")).toHaveText([
    /python.*Default/,
    "node:22",
    /science/,
  ]);
  await ada.field("Index for pip and uv").fill("https://mirror.example/simple");
  await ada.button("Save mirrors").click();
  await expect(ada.section("Package mirrors")).toContainText("add https://mirror.example to the hosts");
  await ada.api.post("/egress-hosts", { host: "mirror.example", sandbox: true });
  await ada.button("Save mirrors").click();
  await expect
    .poll(() => ada.api.get("/settings"))
    .toMatchObject({ pipMirror: "https://mirror.example/simple" });
  await ada.inspectBoth("images-and-mirrors");

  const { id } = await ada.api.post("/agents", { name: "Analyst", settings: { sandboxImage: "gone:1" } });
  // The server that the tests start has to be at its public URL, so another is put into its answer.
  const setup = { required: false, ssoName: "", publicUrl: "https://warren.example" };
  await ada.page.route("**/api/v1/auth/setup", (route) => route.fulfill({ json: setup }));
  await ada.page.goto(`/agents/${id}/settings`);
  await expect(ada.field("Image").getByRole("option", { selected: true })).toHaveText("gone:1 (not offered)");
  await ada.field("Image").selectOption("node:22");
  await ada.button("Save").click();
  await expect
    .poll(() => ada.api.get(`/agents/${id}`))
    .toMatchObject({ settings: { sandboxImage: "node:22" } });
  await expect(ada.page.getByText("sync --url https://warren.example ")).toBeVisible();
  await ada.inspect("agent-image");
});
