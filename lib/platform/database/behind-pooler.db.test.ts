import pg from "pg";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasPgBouncer, startPgBouncer } from "@/test/pgbouncer";
import { testEnvironment } from "@/test/platform";
import { startTestServer } from "@/test/server";

const serverUrl = process.env.TEST_DATABASE_URL;
const times = (count, work) => Promise.all(Array.from({ length: count }, (_each, index) => work(index)));

async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

describe.runIf(serverUrl && hasPgBouncer)("behind PgBouncer in transaction mode", () => {
  const lab = {};
  beforeAll(async () => {
    lab.bouncer = await startPgBouncer(serverUrl);
    lab.own = await testEnvironment();
    lab.other = await testEnvironment();
    const url = lab.own.env.DATABASE_URL;
    await query(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET timezone = 'Asia/Tokyo'`);
    lab.server = await startTestServer({ DATABASE_URL: lab.bouncer.through(url) });
    lab.agent = await lab.server.agent("pooled");
  });
  afterAll(async () => {
    await lab.server?.close();
    await lab.bouncer?.close();
    await Promise.all([lab.own?.cleanUp(), lab.other?.cleanUp()]);
  });

  test("every call is recorded, at the right time, and new servers start with jit off", async () => {
    await lab.server.publish({ name: "ping", result: "pong" });
    await times(4, () => lab.server.services.pool.query("SELECT pg_sleep(0.05)"));
    for (let round = 0; round < 8; round++) expect((await lab.agent.call("ping")).output).toBe("pong");
    const url = lab.own.env.DATABASE_URL;
    const recent = "SELECT count(*)::int FROM calls WHERE abs(extract(epoch FROM now() - started_at)) < 600";
    expect(await query(url, recent)).toEqual([{ count: 8 }]);
    expect(await query(url, "SHOW jit")).toEqual([{ jit: "off" }]);
  });

  test("a SQL connection leaves no setting, lock or table on the server that ran its statement", async () => {
    const url = lab.bouncer.through(lab.other.env.DATABASE_URL);
    await lab.server.connect("crm", { type: "sql", url, read_only: false });
    await lab.server.publish({
      name: "litter",
      approval: "none",
      steps: [
        "SELECT set_config('app.tenant', 'acme', false), pg_advisory_lock(7)",
        "CREATE TEMP TABLE scraps (id int)",
      ].map((query, at) => ({
        id: `s${at}`,
        action: "sql",
        connection: "crm",
        effect: "write",
        params: { query },
      })),
    });
    const onEveryServer = (text) => times(4, () => query(url, `SELECT ${text} FROM pg_sleep(0.2)`));
    await onEveryServer("1");
    expect((await lab.agent.call("litter")).status).toBe("succeeded");
    const left = await onEveryServer(`coalesce(current_setting('app.tenant', true), '') AS tenant,
      to_regclass('scraps') AS scraps, (SELECT count(*)::int FROM pg_locks WHERE locktype = 'advisory' AND objid = 7) AS locks`);
    expect(left.flat()).toEqual(Array(4).fill({ tenant: "", scraps: null, locks: 0 }));
  });
});
