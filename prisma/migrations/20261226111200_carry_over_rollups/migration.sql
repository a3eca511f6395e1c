-- The hourly rollups become facts for the tallies to count. A made-up id carries the time of each row's last call.
INSERT INTO "uncounted_calls" ("calls", "facts")
SELECT count(*), json_agg(json_build_object(
  'id', overlay(lpad(to_hex((extract(epoch FROM last_at) * 1000)::bigint), 12, '0') PLACING '-' FROM 9 FOR 0)
    || '-0000-0000-000000000000',
  'skill', skill, 'version', version, 'agent', agent, 'outcome', outcome,
  'bucket', timed.bucket::int, 'times', timed.calls::int))
FROM "call_rollups", jsonb_each_text(latency) AS timed(bucket, calls)
WHERE origin = 'live' GROUP BY hour, skill ORDER BY hour;

-- DropTable
DROP TABLE "call_rollups";
