import { expect, test } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { connectDatabase } from "@/lib/platform/database/open-database";
import { createLogger } from "@/lib/platform/logger";
import { testEnvironment } from "./platform";
import { borrowDatabase } from "./shared-database";

const ROWS = `SELECT table_name, query_to_xml(format('SELECT count(*) FROM %I', table_name), false, false, '')
  FROM information_schema.tables WHERE table_schema = 'public' ORDER BY 1`;

async function onBorrowed(sql) {
  const { open, giveBack } = await borrowDatabase();
  const { pool, close } = await open();
  return (await pool.query(sql).finally(close).finally(giveBack)).rows;
}

test("whatever the last borrower did, the next finds the tables and rows of a new database", async () => {
  const { env, cleanUp } = await testEnvironment("");
  const own = await connectDatabase(loadConfig(env), { log: createLogger("silent") });
  const { rows } = await own.pool.query(ROWS).finally(own.close).finally(cleanUp);
  for (const change of ["INSERT INTO leases VALUES ('a', 'b', now())", "ALTER TABLE leases RENAME TO gone"]) {
    await onBorrowed(change);
    expect(await onBorrowed(ROWS)).toEqual(rows);
  }
});
