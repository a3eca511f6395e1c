// The embedded database's process. Its working folder is the database's folder.
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import type { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { messageOf } from "@/lib/platform/failure";
import { blankDatabaseFile, workerFile } from "@/lib/platform/paths";
import { syncToDisk, syncTree } from "@/lib/platform/write-durably";
import type { ChildNews, ChildReport } from "./embedded-postgres";
import { lockWorkingFolder } from "./lock-folder";
import { openPglite } from "./open-pglite";
import { Upkeep } from "./upkeep";

/** Longer than an orphan can outlive its parent, so that a start right after a crash succeeds. */
const LOCK_PATIENCE_MS = 3000;
const SIGN_OF_LIFE_MS = 1000;

const [socketFolder = "", parentId = ""] = process.argv.slice(2);
const files = resolve("pgdata");
let db: PGlite | undefined;
let lastSignAt = 0;

function tell(message: ChildReport | ChildNews): void {
  // With no callback, a parent that has just gone would end this process in the middle of a query.
  if (process.connected) process.send?.(message, () => {});
}

function showLife(): void {
  if (performance.now() - lastSignAt < SIGN_OF_LIFE_MS) return;
  lastSignAt = performance.now();
  tell("alive");
}

function panic(cause: unknown): never {
  console.error(`Postgres gave up: ${messageOf(cause)}`);
  process.exit(1);
}

/** The files get their real name only once they are whole, so an interrupted first start leaves no damage. */
async function initialise(): Promise<void> {
  const draft = `${files}.draft`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  const { extract } = await import("tar");
  extract({ file: blankDatabaseFile(), cwd: draft, sync: true, strict: true, preserveOwner: false });
  await syncTree(draft);
  await rename(draft, files);
  await syncToDisk(".");
}

async function serve(): Promise<ChildReport> {
  if (!(await lockWorkingFolder(LOCK_PATIENCE_MS))) return { state: "locked" };
  if (!existsSync(files)) await initialise();
  const upkeep = new Upkeep();
  db = await openPglite(files, {
    onProgress: showLife,
    onLogWritten: (bytes) => upkeep.noteLogWritten(bytes),
    onWriteRefused: () => tell("write_refused"),
    onPanic: panic,
  });
  upkeep.start(db);
  setInterval(showLife, SIGN_OF_LIFE_MS).unref();
  const path = join(socketFolder, ".s.PGSQL.5432");
  await rm(path, { force: true });
  // More connections would share one session, and get each other's rows.
  await new PGLiteSocketServer({ db, path, maxConnections: 1 }).start();
  return { state: "ready" };
}

async function leave(): Promise<void> {
  await Promise.allSettled([db?.close(), rm(socketFolder, { recursive: true, force: true })]);
  process.exit(0);
}

// Ctrl-C and service managers signal every process at once, and the parent still has calls to record.
process.on("SIGINT", () => {});
process.on("SIGTERM", () => {});
process.on("disconnect", leave);
new Worker(workerFile("orphan-watch"), { workerData: { parentId: Number(parentId), socketFolder } });

tell(await serve().catch((error): ChildReport => ({ state: "failed", reason: messageOf(error) })));
