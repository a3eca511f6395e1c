import { loadConfig } from "@/lib/platform/config";
import type { StartupError } from "@/lib/platform/startup-error";
import { awaitSample } from "./await-sample";
import type { ConsoleMode } from "./open-console";
import { type RunningServer, startServer } from "./start-server";

function announce({ url, setupUrl, services: { config } }: RunningServer): void {
  const lines = [`Skillyard is ready at ${url}`];
  if (config.publicUrl) lines.push(`Open it at ${config.publicUrl}`);
  if (setupUrl) lines.push(`Create the first admin with this one-time link: ${setupUrl}`);
  console.log(lines.join("\n"));
}

/** Serves until the process is told to stop. */
export async function startCommand(mode: ConsoleMode, { withSample = false } = {}): Promise<void> {
  const config = loadConfig(process.env);
  let requestStop: (cause?: StartupError) => void = () => {};
  const stopRequested = new Promise<StartupError | undefined>((resolve) => {
    requestStop = resolve;
  });
  // These stay in place: under npm, one Ctrl-C arrives twice, from the terminal and from npm.
  process.on("SIGINT", () => requestStop());
  process.on("SIGTERM", () => requestStop());

  console.log("Starting Skillyard…");
  const server = await startServer(config, { console: mode, onDatabaseLost: requestStop });
  process.on("unhandledRejection", (error) => server.services.log.error({ err: error }, "Unhandled error"));

  const isStopping = withSample && (await awaitSample(server.services, stopRequested)) === "stopping";
  if (!isStopping) announce(server);

  const cause = await stopRequested;
  console.log("Stopping…");
  await server.close();
  if (cause) throw cause;
}
