import type { PoolClient } from "pg";
import { inWords } from "@/lib/platform/message";
import { EVERY_AGENT, type Rollup, type RollupKey } from "./rollup";
import { timeOfHour } from "./stored-rollup";

/** Messages and field names come from outside, and rollups are kept for good. */
export const MAX_KEYS_AN_HOUR = 50;

const KNOWN_KEYS = `
SELECT g.id, array(SELECT key FROM tallies WHERE topic = g.topic AND subject = g.subject AND hours = 1
  AND start = ${timeOfHour("g.start")} AND agent = '${EVERY_AGENT}') AS keys
FROM json_to_recordset($1::json) AS g(id text, topic text, subject text, start int)`;

const isOpenEnded = ({ topic }: RollupKey): boolean => topic === "cause" || topic === "argument";
const hourOf = ({ topic, subject, start }: RollupKey): string => `${topic} ${subject} ${start}`;

function overflowKey({ topic, key }: RollupKey): string {
  const [first, second] = JSON.parse(key) as string[];
  return JSON.stringify(
    topic === "cause"
      ? [first, second, inWords("cause.others")]
      : ["…", second, inWords("cause.other_problems")],
  );
}

/** Counts a skill's causes and wrong arguments beyond an hour's limit as "other". */
export async function limitKeys(
  tx: PoolClient,
  hourly: [RollupKey, Rollup][],
): Promise<[RollupKey, Rollup][]> {
  const places = hourly.map(([place]) => place).filter(isOpenEnded);
  if (places.length === 0) return hourly;
  const hours = new Map(places.map((place) => [hourOf(place), { ...place, id: hourOf(place) }]));
  const { rows } = await tx.query<{ id: string; keys: string[] }>(KNOWN_KEYS, [
    JSON.stringify([...hours.values()]),
  ]);
  const known = new Map(rows.map(({ id, keys }) => [id, new Set(keys)]));
  return hourly.map(([place, rollup]) => {
    const keys = known.get(hourOf(place));
    if (keys && keys.size < MAX_KEYS_AN_HOUR) keys.add(place.key);
    return [!keys || keys.has(place.key) ? place : { ...place, key: overflowKey(place) }, rollup];
  });
}
