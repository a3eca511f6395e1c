import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import { shortLivedOptions } from "./test/short-lived-options";
import { serverName } from "./tooling/build/locations";
import { chromiumOnPath } from "./tooling/find-program";

process.env.NODE_OPTIONS = shortLivedOptions();

export default defineConfig({
  testDir: "e2e",
  outputDir: join("test-results", serverName),
  forbidOnly: Boolean(process.env.CI),
  // A browser and its server take turns, and leave a core idle meanwhile.
  workers: Math.min(6, availableParallelism() + 1),
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    // Axe would otherwise measure the contrast of a toast that is still fading.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromiumOnPath(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--disable-gpu",
        "--in-process-gpu",
      ],
    },
  },
});
