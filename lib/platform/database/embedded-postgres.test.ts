import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { root } from "@/tooling/build/locations";
import { emptyFolder } from "@/tooling/empty-folder";
import { scratchDataFolder } from "@/tooling/scratch-data-folder";
import { createPool } from "./create-pool";
import { startEmbeddedPostgres } from "./embedded-postgres";

async function databaseFolder() {
  const scratch = await scratchDataFolder();
  onTestFinished(scratch.remove);
  return join(scratch.path, "database");
}

async function start(folder, onLost?) {
  const lines = [];
  const log = pino({ level: "debug" }, { write: (line) => lines.push(JSON.parse(line)) });
  const embedded = await startEmbeddedPostgres(folder, { log, onLost });
  const pool = createPool(embedded.connection, log);
  onTestFinished(() => pool.end().then(embedded.stop));
  return {
    socketFolder: embedded.connection.host,
    rows: async (sql) => (await pool.query(sql)).rows,
    messages: () => lines.map(({ msg }) => msg),
    kill: () => process.kill(lines.findLast((line) => line.database_pid).database_pid, "SIGKILL"),
  };
}

test("starts on a very long path, over the remains of an interrupted first start", async () => {
  const scratch = await emptyFolder();
  onTestFinished(scratch.remove);
  const folder = join(scratch.path, "a long name with späces ".repeat(6), "database");
  await mkdir(join(folder, "pgdata.draft"), { recursive: true });
  await writeFile(join(folder, "pgdata.draft", "PG_VERSION"), "");

  const database = await start(folder);
  expect(await database.rows("SELECT 1 AS one")).toEqual([{ one: 1 }]);
  expect(existsSync(join(folder, "pgdata.draft"))).toBe(false);
  expect(statSync(database.socketFolder).mode & 0o777).toBe(0o700);
});

test("of several that start together on one folder, exactly one opens it", async () => {
  const folder = await databaseFolder();
  const attempts = await Promise.allSettled([start(folder), start(folder), start(folder)]);
  const refusals = attempts.filter(({ status }) => status === "rejected").map(({ reason }) => reason.message);
  expect(refusals).toEqual(Array(2).fill(expect.stringContaining("Another Skillyard is already using")));
});

test("a child that dies is started again with its rows, and one that cannot be is reported", async () => {
  const folder = await databaseFolder();
  let lost: Error | undefined;
  const database = await start(folder, (error) => {
    lost = error;
  });
  await database.rows("INSERT INTO revisions VALUES ('kept', 1)");

  database.kill();
  await expect.poll(database.messages, { timeout: 40_000 }).toContain("The embedded database is back.");
  expect(database.messages()).toContain("The embedded database stopped (SIGKILL). Starting it again.");
  expect(await database.rows("SELECT topic FROM revisions")).toEqual([{ topic: "kept" }]);

  await rename(join(folder, "pgdata"), join(folder, "moved"));
  await writeFile(join(folder, "pgdata"), "not a folder");
  database.kill();
  await expect
    .poll(() => lost?.message, { timeout: 40_000 })
    .toMatch(/^Cannot open the embedded database.*$/);
});

test("a child inside an endless query does not outlive a parent that is killed", async () => {
  const folder = await databaseFolder();
  const script = `
    import pg from "pg";
    import { pino } from "pino";
    import { startEmbeddedPostgres } from "@/lib/platform/database/embedded-postgres";
    const { connection } = await startEmbeddedPostgres(process.argv[1], { log: pino({ level: "silent" }) });
    const pool = new pg.Pool(connection);
    await pool.query("INSERT INTO revisions VALUES ('kept', 1)");
    console.log(connection.host);
    await pool.query("DO $$ BEGIN LOOP END LOOP; END $$");`;
  const parent = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, folder], {
    cwd: root,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [socketFolder] = await once(parent.stdout, "data");
  await sleep(300);
  parent.kill("SIGKILL");

  // The orphan holds the lock for as long as it lives, so this opens only once it has gone.
  const database = await start(folder);
  expect(await database.rows("SELECT topic FROM revisions")).toEqual([{ topic: "kept" }]);
  expect(existsSync(String(socketFolder).trim())).toBe(false);
});
