import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, rm } from "node:fs/promises";
import type { PoolConfig } from "pg";
import type { Logger } from "pino";
import { messageOf } from "@/lib/platform/failure";
import { workerFile } from "@/lib/platform/paths";
import { makeSocketFolder } from "@/lib/platform/socket-folder";
import { StartupError } from "@/lib/platform/startup-error";

export type ChildReport = { state: "ready" } | { state: "locked" } | { state: "failed"; reason: string };

export type EmbeddedOptions = {
  log: Logger;
  /** The child died, and could not be started again. */
  onLost?: (error: StartupError) => void;
};

export type EmbeddedPostgres = {
  /** Options for `createPool`: exactly one connection, kept while idle. */
  connection: PoolConfig;
  stop(): Promise<void>;
  /** Stops it in the middle of a query. What was committed is there at the next start. */
  kill(): Promise<void>;
};

/** Another process has the database open. */
export class FolderInUse extends StartupError {}

const STOP_PATIENCE_MS = 10_000;

/** Runs PGlite on `folder` in a child process, and starts it again if it dies. */
export async function startEmbeddedPostgres(
  folder: string,
  { log, onLost }: EmbeddedOptions,
): Promise<EmbeddedPostgres> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // The socket asks for no password, so its folder is private.
  const socketFolder = await makeSocketFolder("db");
  let child: ChildProcess;
  let stopping = false;

  async function launch(): Promise<void> {
    child = spawn(process.execPath, [workerFile("pglite"), socketFolder, String(process.pid)], {
      cwd: folder,
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    child.stderr?.on("data", (text) => log.debug(`Embedded database: ${text}`));
    await untilReady(child, folder);
    log.debug({ database_pid: child.pid }, "The embedded database is ready.");
    child.once("exit", restart);
  }

  function restart(code: number | null, signal: string | null): void {
    if (stopping) return;
    log.error(`The embedded database stopped (${signal ?? `exit code ${code}`}). Starting it again.`);
    launch().then(
      () => log.info("The embedded database is back."),
      (error: unknown) => {
        if (stopping) return;
        log.fatal(messageOf(error));
        onLost?.(new StartupError(messageOf(error)));
      },
    );
  }

  async function stop(): Promise<void> {
    stopping = true;
    await endChild(child);
    await rm(socketFolder, { recursive: true, force: true });
  }

  try {
    await launch();
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    // Every field is given, so that PGPORT, PGSSLMODE and the like cannot redirect it.
    connection: {
      host: socketFolder,
      port: 5432,
      user: "postgres",
      database: "postgres",
      ssl: false,
      max: 1,
      idleTimeoutMillis: 0,
    },
    stop,
    kill: () => {
      child.kill("SIGKILL");
      return stop();
    },
  };
}

async function untilReady(child: ChildProcess, folder: string): Promise<void> {
  const report = await new Promise<ChildReport>((resolve, reject) => {
    child.once("message", resolve);
    child.once("error", reject);
    child.once("exit", (code, signal) => {
      resolve({ state: "failed", reason: `its process ended with ${signal ?? `exit code ${code}`}` });
    });
  });
  if (report.state === "locked") {
    throw new FolderInUse(
      `Another Skillyard is already using ${folder}. Stop it, or set SKILLYARD_DATA_DIR to another folder.`,
    );
  }
  if (report.state === "failed") {
    throw new StartupError(
      `Cannot open the embedded database in ${folder}: ${report.reason}. Check free disk space and memory, or restore the folder from a backup.`,
    );
  }
}

async function endChild(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  const impatience = setTimeout(() => child.kill("SIGKILL"), STOP_PATIENCE_MS);
  const exit = once(child, "exit");
  if (child.connected) child.disconnect();
  await exit;
  clearTimeout(impatience);
}
