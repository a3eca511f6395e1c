// Next reloads the console's pages by itself. This restarts the server when its own bundle or python/ changes.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "chokidar";
import { type BuildResult, context } from "esbuild";
import { packBlankDatabase } from "@/tooling/build/blank-database";
import { bundleOptions, workerEntries, writeBundles } from "@/tooling/build/bundle";
import { generateClient } from "@/tooling/build/generate-client";
import { bundleFile, serverEntry, serverName } from "@/tooling/build/locations";
import { assembleVectorKernel } from "@/tooling/build/vector-kernel";

const name = `${serverName}.dev`;
let server: ChildProcess | undefined;
let runningCode: string | undefined;
let pythonEdits = 0;
let quitting = false;

function startServer(isFirst: boolean): void {
  const args = ["--enable-source-maps", bundleFile(name), "start", "--dev"];
  server = spawn(process.execPath, args, { stdio: "inherit" }).on("exit", (code) => {
    const wasAskedTo = server?.killed;
    server = undefined;
    if (wasAskedTo || quitting) return;
    // No edit cures a busy port or a bad variable.
    if (isFirst) process.exit(code ?? 1);
    console.log("The server stopped. It starts again at the next edit in lib/.");
  });
}

async function stopServer(): Promise<void> {
  if (server?.kill("SIGTERM")) await once(server, "exit");
}

async function afterBuild({ errors, outputFiles = [] }: BuildResult): Promise<void> {
  if (errors.length > 0) {
    console.log(server ? "The server keeps running the last code that compiled." : "Waiting for a fix.");
    return;
  }
  const bundles = outputFiles.filter(({ path }) => path.endsWith(".mjs"));
  const code = [pythonEdits, ...bundles.map(({ hash }) => hash)].join();
  if (server && code === runningCode) return;
  const isFirst = runningCode === undefined;
  runningCode = code;
  await stopServer();
  await writeBundles(outputFiles);
  if (!quitting) startServer(isFirst);
}

async function quit(): Promise<void> {
  quitting = true;
  await stopServer();
  process.exit(0);
}

process.on("SIGINT", quit);
process.on("SIGTERM", quit);

await generateClient();
await packBlankDatabase();
await assembleVectorKernel();
const bundler = await context({
  ...bundleOptions({ [name]: serverEntry, ...(await workerEntries()) }),
  plugins: [{ name: "restart", setup: (build) => build.onEnd(afterBuild) }],
});
await bundler.watch({ delay: 300 });
// Warm processes hold the Python that they started with.
watch("python", { ignoreInitial: true, ignored: /__pycache__/ }).on("all", () => {
  pythonEdits++;
  bundler.rebuild().catch(() => {});
});
