import type { QueryResultRow } from "pg";
import { DEFAULT_TEAM } from "@/lib/access/teams/membership";
import type { Platform } from "@/lib/platform/platform";
import { HOUR_MS, type TimeRange } from "@/lib/platform/time-range";
import { coverWithBlocks } from "./blocks";
import { countCalls } from "./count-calls";
import { followGroups } from "./follow-groups";
import { EVERY_AGENT, type Rollup, type Topic } from "./rollup";
import { rollupFrom, type StoredRollup, SUMMED_COLUMNS, timeOfHour } from "./stored-rollup";

export type RollupQuery = {
  topic: Topic;
  /** Every subject, if left out. */
  subjects?: string[];
  /** One agent's calls, or `each` for a row of every agent. The sum of all, if left out. */
  agent?: { name: string } | "each";
  /** Only the rows of these teams' agents. One that has been deleted counts as the default team's. */
  agentTeams?: string[];
  /** Whole hours. `slot` is the position in this list. */
  slots: TimeRange[];
};

type Grouping = { slot: number; subject: string; agent: string; key: string };

const MAX_LOOKED_UP = 300;
const END_OF_TIME = Date.UTC(10_000, 0) / HOUR_MS;

/** Runs `select` and `rest`, which are SQL, over the rows that make up the slots. The rollups are current by then. */
export async function queryRollups<Row extends QueryResultRow>(
  platform: Platform,
  { topic, subjects, agent, agentTeams, slots }: RollupQuery,
  { select, rest }: { select: string; rest: string },
): Promise<Row[]> {
  const builtUntil = await countCalls(platform);
  if (topic === "tag" || topic === "team") await followGroups(platform, topic);
  const runs = slots.flatMap(({ from, to }, slot) =>
    coverWithBlocks(
      from ? from.getTime() / HOUR_MS : 0,
      to ? to.getTime() / HOUR_MS : END_OF_TIME,
      builtUntil,
    ).map((run) => ({ slot, ...run })),
  );
  // For many subjects, one scan of each run is faster than a look-up of each. The concatenation hides the index.
  const subject = subjects && subjects.length > MAX_LOOKED_UP ? "subject || ''" : "subject";
  const ofTeams = `coalesce((SELECT team FROM agents WHERE name = agent), '${DEFAULT_TEAM}') = ANY($${subjects ? 5 : 4})`;
  // OFFSET keeps the planner to one index scan for each run of blocks.
  const { rows } = await platform.pool.query<Row>(
    `SELECT ${select} FROM json_to_recordset($1::json) AS run(slot int, hours int, "from" int, "to" int), LATERAL (
       SELECT * FROM tallies WHERE topic = $2 AND agent ${agent === "each" ? "<>" : "="} $3 AND hours = run.hours
         AND start >= ${timeOfHour('run."from"')} AND start < ${timeOfHour('run."to"')}
         ${subjects ? `AND ${subject} = ANY($4)` : ""} ${agentTeams ? `AND ${ofTeams}` : ""} OFFSET 0
     ) AS t ${rest}`,
    [
      JSON.stringify(runs),
      topic,
      typeof agent === "object" ? agent.name : EVERY_AGENT,
      ...[subjects, agentTeams].filter(Boolean),
    ],
  );
  return rows;
}

/** One sum for each value of the columns in `by`. With `limit`, only those of the most calls, in that order. */
export async function readRollups<Column extends keyof Grouping>(
  platform: Platform,
  query: RollupQuery,
  by: Column[],
  limit?: number,
): Promise<(Pick<Grouping, Column> & { rollup: Rollup })[]> {
  const order = limit === undefined ? "" : `ORDER BY sum(calls) DESC, ${by} LIMIT ${Math.floor(limit)}`;
  const rows = await queryRollups<Pick<Grouping, Column> & StoredRollup>(platform, query, {
    select: `${by}, ${SUMMED_COLUMNS}`,
    rest: `GROUP BY ${by} ${order}`,
  });
  return rows.map((row) => ({ ...row, rollup: rollupFrom(row) }));
}
