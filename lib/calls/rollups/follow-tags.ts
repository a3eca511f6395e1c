import type { PoolClient } from "pg";
import type { Platform } from "@/lib/platform/platform";
import { withRollupsLocked } from "./change-rollups";
import { copyRollups } from "./copy-rollups";
import type { RollupKey } from "./rollup";

type Retagged = { name: string; before: string[]; after: string[] };

const RETAGGED = `
SELECT t.name, t.tags AS before, coalesce(s.tags, '{}') AS after
FROM tallied_skills t LEFT JOIN skills s ON s.name = t.name WHERE t.tags <> coalesce(s.tags, '{}')`;

async function moveCalls(tx: PoolClient, name: string): Promise<void> {
  const [skill] = (await tx.query<Retagged>(`${RETAGGED} AND t.name = $1`, [name])).rows;
  if (!skill) return;
  const { before, after } = skill;
  const moves = [...new Set([...before, ...after])].filter(
    (tag) => before.includes(tag) !== after.includes(tag),
  );
  await copyRollups(tx, { where: "topic = 'skill' AND subject = $1", values: [name] }, (source) =>
    moves.map((tag): [RollupKey, 1 | -1] => [
      { ...source, topic: "tag", subject: tag, key: "" },
      after.includes(tag) ? 1 : -1,
    ]),
  );
  await tx.query("UPDATE tallied_skills SET tags = $2 WHERE name = $1", [name, after]);
}

export async function hasRetagged({ pool }: Platform): Promise<boolean> {
  return (await pool.query(`${RETAGGED} LIMIT 1`)).rows.length > 0;
}

/** A tag stands for the skills that have it now, so a skill's whole history moves when its tags change. */
export async function followTags({ pool }: Platform, stopping?: AbortSignal): Promise<void> {
  for (const { name } of (await pool.query<Retagged>(RETAGGED)).rows) {
    if (!stopping?.aborted) await withRollupsLocked(pool, (tx) => moveCalls(tx, name));
  }
}
