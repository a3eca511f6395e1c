import type { CustomTypesConfig, PoolClient, QueryResult } from "pg";
import Cursor from "pg-cursor";
import { Failure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { bindLists } from "./bind-lists";
import type { Backend, Database } from "./database";
import { readRows, type TextRow } from "./read-rows";

export const MAX_RESULT_BYTES = 10_000_000;
const BATCH_ROWS = 1_000;

export type Statement = {
  query: string;
  values: Json[];
  reads: boolean;
  rowLimit: number;
  beforeCommit?: () => void;
};
export type SqlAnswer = { rows: JsonObject[]; row_count: number; truncated: boolean };

const AS_TEXT = { getTypeParser: () => (text: string) => text } as CustomTypesConfig;

/**
 * Settings, locks and temporary tables must not reach the next caller. This is sent with the transaction's end,
 * as `DISCARD ALL` cannot be: behind a pooler, the next message may go to another server. There `RESET ALL`
 * also gives the client the database's own encoding.
 */
const RESET = `CLOSE ALL; SET SESSION AUTHORIZATION DEFAULT; RESET ALL; UNLISTEN *; DISCARD TEMP; DISCARD SEQUENCES;
  SELECT pg_advisory_unlock_all(); SET client_encoding = 'UTF8'`;

/** Once a transaction has run a query, Postgres no longer lets it be set to read-write. */
async function begin(client: PoolClient, reads: boolean): Promise<Backend | undefined> {
  const results = (await client.query(`
    BEGIN ${reads ? "READ ONLY" : ""};
    SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'iso_8601';
    SELECT pg_backend_pid() AS pid, now()::text AS began`)) as unknown as QueryResult<Backend>[];
  return results.at(-1)?.rows[0];
}

/** A write runs to its end. One that works row by row would otherwise be committed half done. */
async function countRest(cursor: Cursor<TextRow>): Promise<number> {
  let count = 0;
  for (let rows = await cursor.read(BATCH_ROWS); rows.length > 0; rows = await cursor.read(BATCH_ROWS))
    count += rows.length;
  return count;
}

/** A cursor takes one statement only. One row more than the limit shows whether there were others. */
async function fetchRows(
  client: PoolClient,
  { query, values, reads, rowLimit }: Statement,
): Promise<SqlAnswer> {
  const cursor = client.query(new Cursor<TextRow>(query, values, { rowMode: "array", types: AS_TEXT }));
  const { fields, rows, rowCount } = await new Promise<QueryResult<TextRow>>((resolve, reject) => {
    cursor.read(rowLimit + 1, (error, _rows, result) => (error ? reject(error) : resolve(result)));
  });
  const truncated = rows.length > rowLimit;
  const countWhenCut = truncated && !reads ? rows.length + (await countRest(cursor)) : rowLimit;
  await cursor.close();
  return {
    rows: readRows(fields, rows.slice(0, rowLimit)),
    row_count: truncated ? countWhenCut : (rowCount ?? rows.length),
    truncated,
  };
}

/** Runs one statement in a transaction of its own. Only a write that succeeded in time is committed. */
export async function runStatement(
  database: Database,
  statement: Statement,
  signal: AbortSignal,
): Promise<SqlAnswer> {
  const { client, giveBack, abandon } = await database.borrow(signal);
  if (signal.aborted) {
    giveBack();
    throw signal.reason;
  }

  const { stream } = client.connection;
  let interrupt: (reason: unknown) => void = () => {};
  const interrupted = new Promise<never>((_resolve, reject) => {
    interrupt = reject;
  });
  const unlessInterrupted = <Result>(work: Promise<Result>): Promise<Result> =>
    Promise.race([interrupted, work]);
  const onAbort = (): void => interrupt(signal.reason);
  // Counted on the wire, since one row can be larger than this process's memory.
  let received = 0;
  const onData = ({ length }: Buffer): void => {
    received += length;
    if (received <= MAX_RESULT_BYTES) return;
    interrupt(new Failure("limit", "sql.too_large", { max: MAX_RESULT_BYTES / 1e6 }));
  };
  signal.addEventListener("abort", onAbort);
  stream.on("data", onData);

  let backend: Backend | undefined;
  let committed = false;
  try {
    backend = await unlessInterrupted(begin(client, statement.reads));
    const values = await unlessInterrupted(bindLists(client, statement.query, statement.values));
    const answer = await unlessInterrupted(fetchRows(client, { ...statement, values }));
    if (statement.reads) return answer;
    statement.beforeCommit?.();
    committed = Boolean(await unlessInterrupted(client.query(`COMMIT; ${RESET}`)));
    return answer;
  } finally {
    const isClean =
      committed ||
      (await unlessInterrupted(client.query(`ROLLBACK; ${RESET}`)).then(
        () => true,
        () => false,
      ));
    signal.removeEventListener("abort", onAbort);
    stream.off("data", onData);
    if (isClean) giveBack();
    else abandon(backend);
  }
}
