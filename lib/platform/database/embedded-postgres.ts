import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { PoolConfig } from "pg";
import type { Logger } from "pino";
import { takesWrites } from "@/lib/platform/disk-room";
import { messageOf } from "@/lib/platform/failure";
import { workerFile } from "@/lib/platform/paths";
import { makeSocketFolder } from "@/lib/platform/socket-folder";
import { StartupError } from "@/lib/platform/startup-error";
import { makeFolderDurably } from "@/lib/platform/write-durably";

export type ChildReport = { state: "ready" } | { state: "locked" } | { state: "failed"; reason: string };
export type ChildNews = "alive" | "write_refused";

export type EmbeddedOptions = {
  log: Logger;
  /** The child died, and could not be started again. */
  onLost?: (error: StartupError) => void;
};

export type EmbeddedPostgres = {
  /** Options for `createPool`: exactly one connection, kept while idle. */
  connection: PoolConfig;
  isUp(): boolean;
  /** The disk refused a write, and has not been seen to take one since. */
  cannotWrite(): boolean;
  /** Grows every second or two while the process is idle, or reads or writes its files. */
  signsOfLife(): number;
  restart(): void;
  stop(): Promise<void>;
  /** Stops it in the middle of a query. What was committed is there at the next start. */
  kill(): Promise<void>;
};

/** Another process has the database open. */
export class FolderInUse extends StartupError {}

/** It would not open because its disk takes no writes, so nothing says that it is damaged. */
export class NoRoom extends StartupError {}

const STOP_PATIENCE_MS = 10_000;
const ROOM_POLL_MS = 500;

/** Runs PGlite on `folder` in a child process, and starts it again if it dies, once the disk has room. */
export async function startEmbeddedPostgres(
  folder: string,
  { log, onLost }: EmbeddedOptions,
): Promise<EmbeddedPostgres> {
  await makeFolderDurably(folder);
  // The socket asks for no password, so its folder is private.
  const socketFolder = await makeSocketFolder("db");
  let child: ChildProcess;
  let stopping = false;
  let isUp = false;
  let signsOfLife = 0;
  let waitForRoom: Promise<void> | undefined;

  function noteRefusedWrite(): void {
    const untilRoom = async (): Promise<void> => {
      do await sleep(ROOM_POLL_MS, undefined, { ref: false });
      while (!stopping && !(await takesWrites(folder)));
      waitForRoom = undefined;
    };
    waitForRoom ??= untilRoom();
  }

  async function launch(): Promise<void> {
    child = spawn(process.execPath, [workerFile("pglite"), socketFolder, String(process.pid)], {
      cwd: folder,
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    child.stderr?.on("data", (text) => log.debug(`Embedded database: ${text}`));
    child.on("message", (message) => {
      signsOfLife += 1;
      if (message === "write_refused") noteRefusedWrite();
    });
    await untilReady(child, folder);
    log.debug({ database_pid: child.pid }, "The embedded database is ready.");
    isUp = true;
    child.once("exit", restart);
  }

  async function launchWhenRoom(): Promise<void> {
    while (!isUp) {
      await waitForRoom;
      if (stopping) return;
      await launch().catch((error: unknown) => {
        // One that failed to open still holds the folder's lock.
        child.kill("SIGKILL");
        if (!(error instanceof NoRoom)) throw error;
        noteRefusedWrite();
      });
    }
    log.info("The embedded database is back.");
  }

  function restart(code: number | null, signal: string | null): void {
    isUp = false;
    if (stopping) return;
    log.error(`The embedded database stopped (${signal ?? `exit code ${code}`}). Starting it again.`);
    launchWhenRoom().catch((error: unknown) => {
      if (stopping) return;
      log.fatal(messageOf(error));
      onLost?.(new StartupError(messageOf(error)));
    });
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
    isUp: () => isUp,
    cannotWrite: () => waitForRoom !== undefined,
    signsOfLife: () => signsOfLife,
    restart: () => child.kill("SIGKILL"),
    stop,
    kill: () => {
      child.kill("SIGKILL");
      return stop();
    },
  };
}

async function untilReady(child: ChildProcess, folder: string): Promise<void> {
  let wasWriteRefused = false;
  child.on("message", (message) => {
    wasWriteRefused ||= message === "write_refused";
  });
  const report = await new Promise<ChildReport>((resolve, reject) => {
    child.on(
      "message",
      (message: ChildReport | ChildNews) => typeof message === "object" && resolve(message),
    );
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
  if (report.state === "ready") return;
  const failure = `Cannot open the embedded database in ${folder}`;
  if (wasWriteRefused || !(await takesWrites(folder)))
    throw new NoRoom(`${failure}: its disk is full or read-only. Make room there, and try again.`);
  throw new StartupError(`${failure}: ${report.reason}. Check free memory, or restore a backup.`);
}

async function endChild(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  const impatience = setTimeout(() => child.kill("SIGKILL"), STOP_PATIENCE_MS);
  const exit = once(child, "exit");
  if (child.connected) child.disconnect();
  await exit;
  clearTimeout(impatience);
}
