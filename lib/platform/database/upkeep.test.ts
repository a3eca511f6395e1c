import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { createLogger } from "@/lib/platform/logger";
import { testEnvironment } from "@/test/platform";
import { connectDatabase } from "./open-database";
import { rewriteTables } from "./rewrite-tables";

const lab = {};
const query = async (sql) => (await lab.database.pool.query(sql)).rows;

beforeAll(async () => {
  lab.environment = await testEnvironment("");
  lab.config = loadConfig(lab.environment.env);
  lab.files = join(lab.config.dataDir, "database", "pgdata");
  lab.database = await connectDatabase(lab.config, { log: createLogger("silent") });
});
afterAll(async () => {
  await lab.database?.close();
  await lab.environment?.cleanUp();
});

test("a rewritten table leaves no replaced value in any file", async () => {
  const holders = () =>
    readdirSync(lab.files, { recursive: true, withFileTypes: true }).filter(
      (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes("a-canary"),
    );
  await query(`
    CREATE TABLE words (said text PRIMARY KEY);
    INSERT INTO words SELECT 'a-canary-' || n FROM generate_series(1, 50) n;
    ANALYZE words`);
  await query("CHECKPOINT");
  await query("UPDATE words SET said = md5(said)");
  expect(holders()).not.toEqual([]);
  await rewriteTables({ pool: lab.database.pool, config: lab.config }, ["words"]);
  expect(holders()).toEqual([]);
  expect(await query("SELECT count(*)::int FROM words")).toEqual([{ count: 50 }]);
});

test("the room of deleted rows is used again", async () => {
  const add = () => query("INSERT INTO events SELECT repeat('x', 500) FROM generate_series(1, 4000)");
  const size = async () => Number((await query("SELECT pg_relation_size('events') AS size"))[0].size);
  await query("CREATE TABLE events (body text)");
  await add();
  const once = await size();
  await query("DELETE FROM events");
  await expect.poll(size, { timeout: 40_000, interval: 250 }).toBeLessThan(once);
  await add();
  expect(await size()).toBeLessThanOrEqual(once);
});

test("the log stays bounded however much is written", async () => {
  for (let round = 0; round < 20; round++)
    await query("SELECT pg_logical_emit_message(true, 'filler', repeat('x', 10000000))");
  expect(readdirSync(join(lab.files, "pg_wal")).filter((name) => name.length === 24).length).toBeLessThan(7);
});
