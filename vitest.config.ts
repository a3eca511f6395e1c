import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { partition } from "es-toolkit";
import { defineConfig, type ViteUserConfig } from "vitest/config";
import { shortLivedOptions } from "./test/short-lived-options.ts";

const root = fileURLToPath(new URL(".", import.meta.url));

const files = ["app", "bench", "components", "lib", "scripts", "skills", "test", "tooling"]
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`),
  )
  .filter((file) => /\.test\.tsx?$/.test(file));

/** These replace modules or globals, which must not outlast their file. */
const CHANGES_ITS_PROCESS = /\bvi\.(mock|doMock|stubGlobal|useFakeTimers)\(|process\.chdir\(/;
const [apart, together] = partition(files, (file) =>
  CHANGES_ITS_PROCESS.test(readFileSync(join(root, file), "utf8")),
);
const asPattern = (file: string): string => file.replace(/[()[\]]/g, "\\$&");

process.env.NODE_OPTIONS = shortLivedOptions();

/** A project that extended the root instead would also take its `maxWorkers`, and ignore the command line's. */
function project(name: string, include: string[], isolate: boolean): ViteUserConfig {
  return {
    resolve: { alias: { "@": root } },
    test: {
      name,
      include: include.map(asPattern),
      isolate,
      experimental: { fsModuleCache: true },
      // Many tests start a database or a server, which is slow on a busy machine.
      testTimeout: 60_000,
      hookTimeout: 120_000,
    },
  };
}

export default defineConfig({
  resolve: { alias: { "@": root } },
  test: {
    experimental: { fsModuleCache: true },
    globalSetup: "test/global-setup.ts",
    // Some tests wait for a deadline or a slow service, so there are more workers than cores.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    // Loading the server's modules takes longer than most files' tests, so each worker does it once.
    projects: [project("together", together, false), project("apart", apart, true)],
  },
});
