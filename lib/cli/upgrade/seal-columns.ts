import { keyedHash } from "@/lib/platform/keyed-hash";
import { MASK } from "@/lib/platform/scrub";
import type { PairDetail } from "@/lib/releases/evidence/pair";
import { sealQuery } from "@/lib/routing/learning/words";
import { privateReach, type UpgradeServices } from "./private-reach";

const CLEAR = "clear:";
const BATCH = 1_000;

type Row = Record<string, string>;
type Column = {
  table: string;
  column: string;
  /** The columns that name a row, in an index's order. */
  id: string[];
  /** What else `seal` reads. */
  reads?: string[];
  /** The new values of the row's columns. */
  seal: (text: string, row: Row) => Record<string, string | null>;
};

/** A replica that starts beside this one may do the same rows: whoever comes second changes nothing. */
async function sealColumn(
  { pool }: UpgradeServices,
  { table, column, id, reads = [], seal }: Column,
): Promise<void> {
  const isClear = `t.${column} LIKE '${CLEAR}%'`;
  const ids = (of: string): string => `(${id.map((name) => `${of}.${name}`)})`;
  for (let last: Row | undefined; ; ) {
    const { rows }: { rows: Row[] } = await pool.query(
      `SELECT ${[...id, ...reads].map((name) => `t.${name}`)}, t.${column} AS text
       FROM ${table} AS t, json_populate_record(NULL::${table}, $1) AS last
       WHERE ${isClear} ${last ? `AND ${ids("t")} > ${ids("last")}` : ""}
       ORDER BY ${id.map((name) => `t.${name}`)} LIMIT ${BATCH}`,
      [last ?? {}],
    );
    if (rows.length === 0) return;
    const changed: Record<string, string | null | undefined>[] = [];
    for (const row of rows) {
      last = Object.fromEntries(id.map((name) => [name, row[name] as string]));
      changed.push({ ...seal(String(row.text).slice(CLEAR.length), row), ...last });
    }
    const columns = Object.keys(changed[0] ?? {}).filter((name) => !id.includes(name));
    await pool.query(
      `UPDATE ${table} AS t SET ${columns.map((name) => `${name} = given.${name}`)}
       FROM json_populate_recordset(NULL::${table}, $1) AS given WHERE ${ids("t")} = ${ids("given")} AND ${isClear}`,
      [JSON.stringify(changed)],
    );
  }
}

async function privateRollouts(services: UpgradeServices): Promise<Set<string>> {
  const rollouts = await services.db.rollout.findMany({
    where: { pairs: { some: { sealedDetail: { not: null } } } },
    include: { skill: { select: { name: true } } },
  });
  const found = new Set<string>();
  for (const { id, skill, version, baseVersion } of rollouts) {
    for (const each of [version, baseVersion])
      if ((await privateReach(services, skill.name, each)).length > 0) found.add(id);
  }
  return found;
}

/** Encrypts the columns that a migration has left in clear. */
export async function sealColumns(services: UpgradeServices): Promise<void> {
  const { vault, fingerprintKey } = services;
  const privateIds = await privateRollouts(services);
  const plain = (table: string, column: string): Column => ({
    table,
    column,
    id: ["id"],
    seal: (text) => ({ [column]: vault.seal(text) }),
  });
  const columns: Column[] = [
    plain("artifacts", "sealed_name"),
    plain("artifacts", "sealed_media_type"),
    {
      ...plain("searches", "sealed_query"),
      seal: (text) => {
        const { sealedQuery, queryKey } = sealQuery(services, text);
        return { sealed_query: sealedQuery, query_key: queryKey };
      },
    },
    {
      ...plain("lessons", "sealed_request"),
      reads: ["key"],
      seal: (text, { key = "" }) => ({
        sealed_request: text ? vault.seal(text) : null,
        key: keyedHash(fingerprintKey, key),
      }),
    },
    {
      table: "rollout_pairs",
      column: "sealed_detail",
      id: ["rollout_id", "phase", "call_id"],
      seal: (text, { rollout_id = "" }) => {
        const isPrivate = privateIds.has(rollout_id) || text.includes(MASK);
        return { sealed_detail: vault.seal({ ...(JSON.parse(text) as PairDetail), private: isPrivate }) };
      },
    },
    {
      table: "rollout_routings",
      column: "sealed",
      id: ["rollout_id"],
      seal: (text) => ({ sealed: vault.seal(JSON.parse(text)) }),
    },
  ];
  for (const column of columns) await sealColumn(services, column);
}
