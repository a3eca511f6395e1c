import type { Pool } from "pg";
import type { CallRecord } from "./call";
import { latencyBucket } from "./latency";
import { factsOf } from "./rollups/call-facts";

// One statement stores the records and counts those that ended, so the rollups can never disagree with the log.
// A call that has ended is never written again, and so never counted twice. An invented name has no version,
// and is counted under no skill.
const WRITE_CALLS = `
WITH given AS (
  SELECT * FROM json_to_recordset($1::json) AS g(
    id uuid, "startedAt" float8, skill text, version text, agent text, "callerId" text, "userId" text,
    "conversationId" text, origin text, status text, "errorKind" text, "durationMs" float8,
    "endedAt" float8, "dueAt" float8, bucket int, position int, facts json)
), stored AS (
  INSERT INTO calls AS c (id, started_at, skill, version, agent, caller_id, user_id, conversation_id, origin,
    status, error_kind, duration_ms, ended_at, due_at, detail)
  SELECT id, to_timestamp("startedAt"), skill, version, agent, "callerId", "userId", "conversationId", origin,
    status, "errorKind", "durationMs", to_timestamp("endedAt"), to_timestamp("dueAt"), detail
  FROM given JOIN string_to_table($2, E'\\n') WITH ORDINALITY AS d(detail, position) USING (position)
  ON CONFLICT (id) DO UPDATE SET status = excluded.status, error_kind = excluded.error_kind,
    duration_ms = excluded.duration_ms, detail = excluded.detail, ended_at = excluded.ended_at, due_at = excluded.due_at
  WHERE c.ended_at IS NULL
  RETURNING id
), queued AS (
  INSERT INTO uncounted_calls (calls, facts)
  SELECT count(*), json_agg(facts) FROM given JOIN stored USING (id) WHERE facts IS NOT NULL HAVING count(*) > 0
), by_bucket AS (
  SELECT to_timestamp(floor("startedAt" / 3600) * 3600) AS hour,
    CASE WHEN version IS NULL THEN '' ELSE skill END AS skill, coalesce(version, '') AS version, agent, origin,
    coalesce("errorKind", status) AS outcome, bucket, count(*) AS calls, max("startedAt") AS last_at
  FROM given JOIN stored USING (id) WHERE "endedAt" IS NOT NULL GROUP BY 1, 2, 3, 4, 5, 6, 7
)
INSERT INTO call_rollups AS r (hour, skill, version, agent, origin, outcome, calls, last_at, latency)
SELECT hour, skill, version, agent, origin, outcome, sum(calls), to_timestamp(max(last_at)), jsonb_object_agg(bucket, calls)
FROM by_bucket GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6
ON CONFLICT (hour, skill, version, agent, origin, outcome) DO UPDATE SET
  calls = r.calls + excluded.calls,
  last_at = greatest(r.last_at, excluded.last_at),
  latency = r.latency || (
    SELECT jsonb_object_agg(key, value::int + coalesce((r.latency ->> key)::int, 0)) FROM jsonb_each_text(excluded.latency))`;

function seconds(time: Date | null): number | null {
  return time && time.getTime() / 1000;
}

/** Raw SQL, since `createMany` stores rows at a sixth of this rate. No id may occur twice in `records`. */
export async function writeCalls(pool: Pool, records: CallRecord[]): Promise<void> {
  const rows = records.map((record, index) => ({
    ...record,
    detail: undefined,
    findings: undefined,
    facts: factsOf(record),
    startedAt: seconds(record.startedAt),
    endedAt: seconds(record.endedAt),
    dueAt: seconds(record.dueAt),
    bucket: latencyBucket(record.durationMs),
    position: index + 1,
  }));
  // JSON text holds no raw line break, so the details travel as lines and need no second round of escaping.
  const details = records.map(({ detail }) => detail).join("\n");
  await pool.query({ name: "write_calls", text: WRITE_CALLS, values: [JSON.stringify(rows), details] });
}
