import { randomUUID } from "node:crypto";
import pg from "pg";

export type TestDatabase = { url: string; drop(): Promise<void> };

/** A new database on a Postgres server. */
export async function createDatabase(serverUrl: string, template = "template1"): Promise<TestDatabase> {
  async function run(sql: string): Promise<void> {
    const client = new pg.Client(serverUrl);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  }

  const name = `skillyard_test_${randomUUID().replaceAll("-", "")}`;
  await run(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => run(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`) };
}
