import { DEFAULT_TEAM } from "@/lib/access/teams/membership";
import { type Sealed, withQueries } from "@/lib/routing/learning/words";
import type { RoutingServices } from "@/lib/routing/services";
import {
  type Asking,
  describeEvidence,
  type Evidence,
  MAX_REQUESTS,
  MAX_SEARCHES,
  withCallers,
} from "./asked";
import type { Dated } from "./study";

export const MAX_DISMISSED = 1_000;

/** `id` is the latest of its searches. */
type Rollup = Asking & { id: string; searches: number; firstAt: Date; lastAt: Date };

/** `dismissals` are the ids of those of its searches that were dismissed. */
export type Unmet = Dated & Rollup & { dismissals: string[] };

/**
 * The latest searches that were not confident and led to no call. Dismissed ones are read however many came
 * after them, since they are what later requests of their kind are recognised by. The rows are every team's,
 * for one study serves them all, and `teams` narrows only the evidence.
 */
export async function readUnmet(
  { db, vault, keyring, searchLog }: RoutingServices,
  teams?: string[],
): Promise<{ rows: Unmet[]; evidence: Evidence }> {
  await searchLog.storeSearches();
  // Given `NOT confident`, the planner would walk every search by time, and not the index that has both.
  const [recent, dismissed] = await Promise.all([
    db.$queryRaw<(Sealed<Rollup> & { scanned: number })[]>`
      WITH latest AS (
        SELECT id, at, sealed_query, query_key, is_private, agent, roles, chosen FROM searches
        WHERE confident < true ORDER BY confident DESC, at DESC LIMIT ${MAX_SEARCHES})
      SELECT min(sealed_query COLLATE "C") AS "sealedQuery", agent, roles,
        max(id::text COLLATE "C") AS id, count(*)::int AS searches,
        min(at) AS "firstAt", max(at) AS "lastAt", (SELECT count(*)::int FROM latest) AS scanned
      FROM latest WHERE chosen = '{}' AND NOT is_private
      GROUP BY query_key, agent, roles ORDER BY count(*) DESC, max(at) DESC LIMIT ${MAX_REQUESTS}`,
    db.$queryRaw<Sealed<Rollup>[]>`
      SELECT sealed_query AS "sealedQuery", agent, roles, id, 1 AS searches, s.at AS "firstAt", s.at AS "lastAt"
      FROM (SELECT search_id FROM dismissed_searches ORDER BY at DESC LIMIT ${MAX_DISMISSED}) AS d
      JOIN searches AS s ON id = search_id WHERE chosen = '{}' AND NOT is_private`,
  ]);
  const rows = new Map<string, Unmet>(
    withCallers(keyring, withQueries({ vault }, recent)).map((row) => [row.key, { ...row, dismissals: [] }]),
  );
  for (const old of withCallers(keyring, withQueries({ vault }, dismissed))) {
    const row = rows.get(old.key) ?? { ...old, dismissals: [] as string[] };
    row.dismissals.push(old.id);
    rows.set(old.key, row);
  }
  const own = recent.filter(
    ({ agent }) => !teams || teams.includes(keyring.agent(agent)?.team ?? DEFAULT_TEAM),
  );
  const evidence = { ...describeEvidence(own), capped: describeEvidence(recent).capped };
  return { rows: [...rows.values()], evidence };
}
