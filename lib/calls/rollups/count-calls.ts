import type { PoolClient } from "pg";
import type { Platform } from "@/lib/platform/platform";
import { HOUR_MS } from "@/lib/platform/time-range";
import { buildBlocks } from "./build-blocks";
import type { CallFacts } from "./call-facts";
import { applyChanges, BUILT_UNTIL, withRollupsLocked } from "./change-rollups";
import { limitKeys } from "./limit-keys";
import { rollUpFacts, withSums } from "./roll-up-facts";
import type { Groups } from "./rollup";

const CALLS_AT_ONCE = 10_000;

const STATE = `SELECT ${BUILT_UNTIL} AS "builtUntil", (SELECT max(id) FROM uncounted_calls) AS newest FROM tally_state`;

const TAKE = `
DELETE FROM uncounted_calls WHERE id = ANY(array(
  SELECT id FROM (
    SELECT id, sum(calls) OVER (ORDER BY id) - calls AS before
    FROM (SELECT id, calls FROM uncounted_calls WHERE id <= $1 ORDER BY id LIMIT ${CALLS_AT_ONCE}) AS oldest
  ) AS summed WHERE before < ${CALLS_AT_ONCE}))
RETURNING facts`;

const NOTE_SKILLS = `
INSERT INTO tallied_skills AS t (name, last_call, tags, teams)
SELECT g.key, g.value, coalesce(s.tags, '{}'), array_remove(ARRAY[s.team], NULL)
FROM json_each_text($1::json) AS g LEFT JOIN skills s ON s.key = lower(g.key) AND s.name = g.key
ON CONFLICT (name) DO UPDATE SET last_call = greatest(t.last_call COLLATE "C", excluded.last_call)
RETURNING name, tags AS tag, teams AS team`;

/** Notes each skill's latest call, and gives the tags and the team that its calls are counted under. */
async function noteSkills(tx: PoolClient, calls: CallFacts[]): Promise<Map<string, Groups>> {
  const latest = new Map<string, string>();
  for (const { skill, id } of calls) if (skill && id > (latest.get(skill) ?? "")) latest.set(skill, id);
  const { rows } = await tx.query<Groups & { name: string }>(NOTE_SKILLS, [
    JSON.stringify(Object.fromEntries(latest)),
  ]);
  return new Map(rows.map(({ name, ...groups }) => [name, groups]));
}

/** Facts leave their queue in the transaction that counts them, so each is counted once. False when none is left. */
async function countBatch(tx: PoolClient, builtUntil: number, newest: string): Promise<boolean> {
  const { rows } = await tx.query<{ facts: string }>(TAKE, [newest]);
  if (rows.length === 0) return false;
  const calls = rows.flatMap(({ facts }) => JSON.parse(facts) as CallFacts[]);
  const hourly = await limitKeys(tx, rollUpFacts(calls).all());
  await applyChanges(tx, withSums(hourly, await noteSkills(tx, calls), builtUntil));
  return calls.length >= CALLS_AT_ONCE;
}

export async function hasUncounted({ pool, now }: Platform): Promise<boolean> {
  const { rows } = await pool.query<{ builtUntil: number; newest: string | null }>(STATE);
  const { builtUntil = 0, newest } = rows[0] ?? {};
  return Boolean(newest) || Math.floor(now().getTime() / HOUR_MS) > builtUntil;
}

/** Brings the rollups up to date with every call recorded so far. Gives the hour up to which longer blocks exist. */
export async function countCalls(platform: Platform, stopping?: AbortSignal): Promise<number> {
  const { pool, now } = platform;
  const hour = Math.floor(now().getTime() / HOUR_MS);
  const { rows } = await pool.query<{ builtUntil: number; newest: string | null }>(STATE);
  const { builtUntil = 0, newest } = rows[0] ?? {};
  if (hour > builtUntil) await buildBlocks(platform);
  for (let hasMore = Boolean(newest); hasMore && !stopping?.aborted; )
    hasMore = await withRollupsLocked(pool, (tx, built) => countBatch(tx, built, newest as string));
  return Math.max(hour, builtUntil);
}
