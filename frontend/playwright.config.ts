import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 820 },
    locale: "en-US",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath,
      // A name for the test's own server that, unlike 127.0.0.1, is not a secure context.
      args: ["--host-resolver-rules=MAP warren.test 127.0.0.1"],
    },
  },
});
