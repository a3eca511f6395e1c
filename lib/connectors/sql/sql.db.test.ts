import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { type TestEnvironment, testEnvironment } from "@/test/platform";
import { startTestServer, type TestServer } from "@/test/server";

const SEED = `
  CREATE TABLE people (id serial PRIMARY KEY, name text NOT NULL UNIQUE);
  INSERT INTO people (name) VALUES ('Ada'), ('李雷');
  CREATE DOMAIN payload AS jsonb;
  CREATE DOMAIN labels AS text[];
  CREATE FUNCTION hire(who text) RETURNS int LANGUAGE sql AS 'INSERT INTO people (name) VALUES (who) RETURNING id';`;

const hasServer = Boolean(process.env.TEST_DATABASE_URL);

let server: TestServer;
let agent: Awaited<ReturnType<TestServer["agent"]>>;
let other: TestEnvironment | undefined;

async function onOther(sql: string) {
  const client = new pg.Client(other?.env.DATABASE_URL);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

const publishRunner = (name: string, connection: string, fields: object = {}) =>
  server.publish({
    name,
    approval: "none",
    timeout_ms: 120_000,
    capabilities: { connections: [connection] },
    input_schema: { type: "object", additionalProperties: true },
    files: { "main.ts": "export const run = (input, ctx) => ctx.sql(input);" },
    ...fields,
  });

beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("tester");
  if (!hasServer) return;
  other = await testEnvironment();
  await onOther(SEED);
});

afterAll(async () => {
  await server.close();
  await other?.cleanUp();
});

describe.each(hasServer ? ["embedded", "server"] : ["embedded"])(
  "a SQL connection, %s",
  { timeout: 150_000 },
  (name) => {
    const settings = (fields: object = {}) => ({
      type: "sql",
      ...(name === "embedded" ? { embedded: true, seed: SEED } : { url: other?.env.DATABASE_URL }),
      read_only: false,
      row_limit: 3,
      ...fields,
    });
    const sql = (query: string, fields: object = {}) => agent.call(name, { query, ...fields });
    const names = async () =>
      (await sql("SELECT array_agg(name ORDER BY id) AS names FROM people")).output.rows[0].names;

    beforeAll(async () => {
      await server.connect(name, settings());
      await publishRunner(name, name);
    });

    it("binds a step's expressions as values", async () => {
      await server.publish({
        name: `find_${name}`,
        timeout_ms: 120_000,
        input_schema: { name: { type: "string" } },
        steps: [
          {
            id: "find",
            action: "sql",
            connection: name,
            params: { query: "SELECT * FROM people WHERE name = {{ input.name }}" },
          },
        ],
      });
      const find = async (who: string) => (await agent.call(`find_${name}`, { name: who })).output;
      expect(await find("李雷")).toEqual({ rows: [{ id: 2, name: "李雷" }], row_count: 1, truncated: false });
      expect((await find("' OR true --")).rows).toEqual([]);
      expect((await server.admin("POST", `/connections/${name}/test`)).body.message).toContain(
        "sees 1 table.",
      );
    });

    it("binds a list as JSON or as an array, as its parameter's type asks", async () => {
      const values = [[1, "two", { three: [] }], [], [[1], [2, 3]], ["a"], ["b", "c"], ["d"], [[4], [5, 6]]];
      const query = `SELECT $1::json AS a, $2::jsonb AS b, $3::jsonb[] AS c, $4::payload AS d, $5::text[] AS e,
        $6::labels AS f, to_jsonb($7::payload[]) AS g`;
      expect(Object.values((await sql(query, { values })).output.rows[0])).toEqual(values);
      const inferred = await sql(`SELECT '[1, 2]'::jsonb @> $1 AS has, 2 = ANY ($2) AS among`, {
        values: [[2], [2]],
      });
      expect(inferred.output.rows).toEqual([{ has: true, among: true }]);
      expect((await sql("SELECT $1::jsonb FROM nowhere", { values: [[]] })).error.message).toContain(
        "nowhere",
      );
      expect(await names()).toContain("Ada");
    });

    it("gives a JSON number past a double's range as text", async () => {
      expect((await sql("SELECT '[1e400]'::json AS doc")).output.rows).toEqual([{ doc: ["1e400"] }]);
    });

    it("loses nothing of a value or a column", async () => {
      const { output } = await sql(`-- every awkward type
      SELECT 9007199254740993::int8 AS big, count(*) AS small, 0.10000000000000000001 AS exact, 'NaN'::float8 AS nan,
        '2026-03-01'::date AS day, '2026-03-01 09:00:00.123456+09'::timestamptz AS at, '2026-03-01 09:00'::timestamp AS wall,
        interval '90 minutes' AS took, '{"id": 9007199254740993, "n": 1.5}'::jsonb AS doc, ARRAY['2026-03-01'::date, NULL] AS days,
        ARRAY[[1, 2]] AS grid, true AS yes, NULL AS nothing, 1 AS id, 2 AS id, 3 AS id_2`);
      expect(output.rows).toEqual([
        {
          big: "9007199254740993",
          small: 1,
          exact: "0.10000000000000000001",
          nan: "NaN",
          day: "2026-03-01",
          at: "2026-03-01T00:00:00.123456Z",
          wall: "2026-03-01T09:00:00",
          took: "PT1H30M",
          doc: { id: "9007199254740993", n: 1.5 },
          days: ["2026-03-01", null],
          grid: [[1, 2]],
          yes: true,
          nothing: null,
          id: 1,
          id_3: 2,
          id_2: 3,
        },
      ]);
    });

    it("never computes the rows past the limit, and says that there were some", async () => {
      const failsAtRowFive = "SELECT 12 / (5 - n) AS n FROM generate_series(1, 9) n";
      expect((await sql(failsAtRowFive)).output).toEqual({
        rows: [{ n: 3 }, { n: 4 }, { n: 6 }],
        row_count: 3,
        truncated: true,
      });
      expect((await sql("SELECT generate_series(1, 3)")).output.truncated).toBe(false);
    });

    it("finishes a write whose rows pass the limit, and counts them all", async () => {
      await sql("CREATE SEQUENCE tickets");
      const { output } = await sql("SELECT nextval('tickets')::int AS n FROM generate_series(1, 2500)", {
        effect: "write",
      });
      expect(output).toEqual({ rows: [{ n: 1 }, { n: 2 }, { n: 3 }], row_count: 2_500, truncated: true });
      expect((await sql("SELECT last_value::int AS n FROM tickets")).output.rows).toEqual([{ n: 2_500 }]);
      await sql("DROP SEQUENCE tickets");
    });

    it.each([
      ["SELECT hire('Eve')", /writes/],
      ["WITH gone AS (DELETE FROM people RETURNING *) SELECT * FROM gone", /writes/],
      ["EXPLAIN ANALYZE DELETE FROM people", /writes/],
      ["/* tidy up */ DELETE FROM people", /writes/],
      ["DO $$ BEGIN RESET transaction_read_only; DELETE FROM people; END $$", /writes/],
      ["SELECT set_config('transaction_read_only', 'off', true), hire('Eve')", /before any query/],
      ["SELECT 1; COMMIT; DELETE FROM people", /one at a time/],
      ["COMMIT", /starts with/],
      ["/* /* */ SELECT */ COPY people TO STDOUT", /starts with/],
      ["  ", /starts with/],
      ["SELECT nme FROM people", /"nme" does not exist.*people\.name/],
    ])("refuses the read %s", async (query, message) => {
      expect((await sql(query, { effect: "read" })).error.message).toMatch(message);
      expect(await names()).toEqual(["Ada", "李雷"]);
    });

    it("keeps nothing of a read that resets the read-only flag", async () => {
      await sql("SELECT set_config('transaction_read_only', NULL, true), hire('Eve')");
      expect(await names()).toEqual(["Ada", "李雷"]);
    });

    it("commits a write, but not in a dry run or on a read-only connection", async () => {
      const insert = { query: "INSERT INTO people (name) VALUES ($1)", values: ["Grace"] };
      await server.connect(name, settings({ read_only: undefined }));
      expect((await agent.call(name, insert)).error).toMatchObject({
        kind: "denied",
        message: expect.stringContaining("is read-only"),
      });
      await server.connect(name, settings());
      expect((await agent.call(name, insert, { dry_run: true })).writes).toMatchObject([{ params: insert }]);
      expect(await names()).toEqual(["Ada", "李雷"]);

      expect((await agent.call(name, insert)).output).toEqual({ rows: [], row_count: 1, truncated: false });
      expect((await agent.call(name, insert)).error).toMatchObject({
        kind: "business",
        message: expect.stringContaining("duplicate key"),
      });
      expect(await names()).toEqual(["Ada", "李雷", "Grace"]);
    });

    it("hands no setting on to the next statement, nor one caller's rows to another", async () => {
      await sql("SELECT set_config('search_path', 'nowhere', false)", { effect: "write" });
      const numbers = [...Array(12).keys()];
      const calls = await Promise.all(
        numbers.map((n) => sql("SELECT $1::int AS n FROM people LIMIT 1", { values: [n] })),
      );
      expect(calls.map(({ output }) => output.rows[0].n)).toEqual(numbers);
    });

    it("finishes the statements that are waiting when it is edited", async () => {
      const calls = Promise.all(Array.from({ length: 8 }, () => sql("SELECT pg_sleep(0.3)")));
      await setTimeout(200);
      await server.connect(name, settings());
      expect((await calls).map(({ status }) => status)).toEqual(Array(8).fill("succeeded"));
    });

    it("refuses an oversized result", async () => {
      expect((await sql("SELECT repeat('x', 11000000)")).error.kind).toBe("limit");
      expect(await names()).toHaveLength(3);
    });

    it("stops a runaway statement at the deadline, and keeps the data", async () => {
      const query = "DO $$ BEGIN DELETE FROM people; LOOP END LOOP; END $$";
      await server.publish({
        name: `runaway_${name}`,
        approval: "none",
        steps: [
          {
            id: "spin",
            action: "sql",
            connection: name,
            effect: "write",
            timeout_ms: 1_500,
            params: { query },
          },
        ],
      });
      expect((await agent.call(`runaway_${name}`)).error.kind).toBe("timeout");
      expect(await names()).toEqual(["Ada", "李雷", "Grace"]);
      if (name === "embedded") return;
      const running = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'DO %'";
      await vi.waitFor(async () => expect(await onOther(running)).toEqual([]), 30_000);
    });
  },
);

it.runIf(hasServer)("the test of a connection that writes fails where nothing can be written", async () => {
  const url = `${other?.env.DATABASE_URL}?options=${encodeURIComponent("-c default_transaction_read_only=on")}`;
  const tried = async (read_only) =>
    (
      await server.admin("POST", "/connections/replica/test", {
        body: { settings: { type: "sql", url, read_only } },
      })
    ).body;
  expect(await tried(false)).toMatchObject({ ok: false, message: expect.stringContaining("write to none") });
  expect((await tried(true)).ok).toBe(true);
});

describe("an embedded database", { timeout: 150_000 }, () => {
  const folders = () => readdirSync(join(server.config.dataDir, "connections"));

  it("is seeded once, and outlives a restart", async () => {
    await server.restart();
    expect((await agent.call("embedded", { query: "SELECT count(*) FROM people" })).output.rows).toEqual([
      { count: 3 },
    ]);
  });

  it("cannot read the data folder", async () => {
    const secret = join(server.config.dataDir, "secret");
    expect(existsSync(secret)).toBe(true);
    for (const path of [secret, "../../../secret"]) {
      expect(
        (await agent.call("embedded", { query: "SELECT pg_read_file($1)", values: [path] })).status,
      ).toBe("failed");
    }
  });

  it("tries an unsaved seed on a scratch copy", async () => {
    const before = folders();
    const settings = { type: "sql", embedded: true, seed: "CREATE TABEL broken ()" };
    const { body } = await server.admin("POST", "/connections/embedded/test", { body: { settings } });
    expect(body).toMatchObject({ ok: false, message: expect.stringMatching(/seed failed.*TABEL/) });
    expect(folders()).toEqual(before);
  });

  it("is deleted with its connection", async () => {
    for (const name of ["embedded", "find_embedded", "runaway_embedded"])
      await server.publish({ name, result: "Retired." });
    expect((await server.admin("DELETE", "/connections/embedded")).status).toBe(200);
    expect(folders()).toEqual([]);
  });
});

it.runIf(hasServer)("never uses Skillyard's own database, however its address is spelled", async () => {
  const own = new URL(String(server.config.databaseUrl));
  own.protocol = "postgresql:";
  own.pathname = own.pathname.replace("s", "%73");
  await server.connect("own", { type: "sql", url: `${own}?application_name=other` });
  await publishRunner("own", "own");
  expect((await agent.call("own", { query: "SELECT * FROM users" })).error).toMatchObject({
    kind: "denied",
    message: expect.stringContaining("own database"),
  });
  expect((await server.admin("POST", "/connections/own/test")).body.ok).toBe(false);
});
