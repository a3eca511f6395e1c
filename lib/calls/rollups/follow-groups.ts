import type { PoolClient } from "pg";
import type { Platform } from "@/lib/platform/platform";
import { withRollupsLocked } from "./change-rollups";
import { copyRollups } from "./copy-rollups";
import type { GroupTopic, RollupKey } from "./rollup";

type Regrouped = { name: string; before: string[]; after: string[] };

/** The column of `tallied_skills` that says where a skill's calls are, and SQL for where they belong. */
const PLACES: Record<GroupTopic, { column: string; wanted: string }> = {
  tag: { column: "tags", wanted: "coalesce(s.tags, '{}')" },
  team: { column: "teams", wanted: "array_remove(ARRAY[s.team], NULL)" },
};

function regrouped(topic: GroupTopic): string {
  const { column, wanted } = PLACES[topic];
  return `SELECT t.name, t.${column} AS before, ${wanted} AS after
    FROM tallied_skills t LEFT JOIN skills s ON s.name = t.name WHERE t.${column} <> ${wanted}`;
}

async function moveCalls(tx: PoolClient, topic: GroupTopic, name: string): Promise<void> {
  const [skill] = (await tx.query<Regrouped>(`${regrouped(topic)} AND t.name = $1`, [name])).rows;
  if (!skill) return;
  const { before, after } = skill;
  const moves = [...new Set([...before, ...after])].filter(
    (group) => before.includes(group) !== after.includes(group),
  );
  await copyRollups(tx, { where: "topic = 'skill' AND subject = $1", values: [name] }, (source) =>
    moves.map((subject): [RollupKey, 1 | -1] => [
      { ...source, topic, subject, key: "" },
      after.includes(subject) ? 1 : -1,
    ]),
  );
  await tx.query(`UPDATE tallied_skills SET ${PLACES[topic].column} = $2 WHERE name = $1`, [name, after]);
}

export async function hasRegrouped({ pool }: Platform, topic: GroupTopic): Promise<boolean> {
  return (await pool.query(`${regrouped(topic)} LIMIT 1`)).rows.length > 0;
}

/** A tag or a team stands for the skills that it has now, so a skill's whole history moves with it. */
export async function followGroups(
  { pool }: Platform,
  topic: GroupTopic,
  stopping?: AbortSignal,
): Promise<void> {
  for (const { name } of (await pool.query<Regrouped>(regrouped(topic))).rows) {
    if (!stopping?.aborted) await withRollupsLocked(pool, (tx) => moveCalls(tx, topic, name));
  }
}
