// The embedded database's process. Its working folder is the database's folder.
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { messageOf } from "@/lib/platform/failure";
import { blankDatabaseFile, workerFile } from "@/lib/platform/paths";
import type { ChildReport } from "./embedded-postgres";
import { lockWorkingFolder } from "./lock-folder";

/** Longer than an orphan can outlive its parent, so that a start right after a crash succeeds. */
const LOCK_PATIENCE_MS = 3000;

const [socketFolder = "", parentId = ""] = process.argv.slice(2);
const files = resolve("pgdata");
let db: PGlite | undefined;

/** The files get their real name only once they are whole, so an interrupted first start leaves no damage. */
async function initialise(): Promise<void> {
  const draft = `${files}.draft`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  const { extract } = await import("tar");
  extract({ file: blankDatabaseFile(), cwd: draft, sync: true, strict: true, preserveOwner: false });
  await rename(draft, files);
}

async function serve(): Promise<ChildReport> {
  if (!(await lockWorkingFolder(LOCK_PATIENCE_MS))) return { state: "locked" };
  if (!existsSync(files)) await initialise();
  db = await PGlite.create(files);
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

const report = await serve().catch((error): ChildReport => ({ state: "failed", reason: messageOf(error) }));
if (process.connected) process.send?.(report);
