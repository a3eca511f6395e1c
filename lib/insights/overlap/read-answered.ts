import {
  type Asking,
  describeEvidence,
  type Evidence,
  MAX_REQUESTS,
  MAX_SEARCHES,
  withCallers,
} from "@/lib/insights/demand/asked";
import type { Dated } from "@/lib/insights/demand/study";
import { type Sealed, withQueries } from "@/lib/routing/learning/words";
import type { RoutingServices } from "@/lib/routing/services";

/** `first` and `instead` are set where the agent passed over the first result, and called a later one. */
type Rollup = Asking & {
  first: string | null;
  instead: string | null;
  searches: number;
  firstAt: Date;
  lastAt: Date;
  scanned: number;
};

export type Answered = Dated & Rollup;

/** The latest searches that offered a skill. A request has one row for each way that it ended. */
export async function readAnswered({
  db,
  vault,
  keyring,
  searchLog,
}: RoutingServices): Promise<{ rows: Answered[]; evidence: Evidence }> {
  await searchLog.storeSearches();
  const rollups = await db.$queryRaw<Sealed<Rollup>[]>`
    WITH latest AS (
      SELECT at, sealed_query, query_key, is_private, agent, roles, offered[1] AS first, cardinality(offered) AS results,
        CASE WHEN NOT chosen && offered[1:1] AND chosen[1] = ANY (offered) THEN chosen[1] END AS instead
      FROM searches ORDER BY at DESC LIMIT ${MAX_SEARCHES})
    SELECT min(sealed_query COLLATE "C") AS "sealedQuery", agent, roles,
      CASE WHEN instead IS NOT NULL THEN first END AS first, instead,
      count(*)::int AS searches, min(at) AS "firstAt", max(at) AS "lastAt",
      (SELECT count(*)::int FROM latest) AS scanned
    FROM latest WHERE results > 0 AND NOT is_private
    GROUP BY query_key, 2, 3, 4, 5 ORDER BY instead IS NULL, count(*) DESC, max(at) DESC LIMIT ${MAX_REQUESTS}`;
  const rows = withCallers(keyring, withQueries({ vault }, rollups)).map((row) => ({
    ...row,
    key: `${row.key} ${row.first} ${row.instead}`,
  }));
  return { rows, evidence: describeEvidence(rollups) };
}
