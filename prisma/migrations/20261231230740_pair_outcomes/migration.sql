-- AlterTable
ALTER TABLE "rollout_pairs" ADD COLUMN     "new_refused" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "old_refused" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "shadowed" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "unrepeated" TEXT[] DEFAULT ARRAY[]::TEXT[];

UPDATE "rollout_pairs" SET "shadowed" = false FROM "rollouts"
WHERE "rollouts"."id" = "rollout_id" AND "mode" <> 'shadow' AND "phase" = 'staging' AND cardinality("differences") = 0;

-- A field that was noise in a tenth of a rollout's pairs was left out of all of them.
WITH "compared" AS (SELECT * FROM "rollout_pairs" WHERE "old_passed" AND "new_passed"),
"totals" AS (SELECT "rollout_id", "phase", count(*) AS "pairs" FROM "compared" GROUP BY 1, 2),
"noisy" AS (
  SELECT "rollout_id", "phase", array_agg("key") AS "keys" FROM (
    SELECT "rollout_id", "phase", "key" FROM "compared" JOIN "totals" USING ("rollout_id", "phase"), unnest("noise") AS "key"
    GROUP BY 1, 2, 3, "pairs" HAVING count(*) * 10 >= "pairs") AS "often"
  GROUP BY 1, 2)
UPDATE "rollout_pairs" AS "pair" SET
  "noise" = ARRAY(SELECT DISTINCT unnest("noise" || ARRAY(SELECT unnest("differences") INTERSECT SELECT unnest("keys")))),
  "differences" = ARRAY(SELECT unnest("differences") EXCEPT SELECT unnest("keys"))
FROM "noisy"
WHERE "noisy"."rollout_id" = "pair"."rollout_id" AND "noisy"."phase" = "pair"."phase" AND "differences" && "keys";

-- For a version that is still in staging, what those pairs left out or called a win now waits for a person.
UPDATE "rollout_pairs" SET "blind" = true FROM "rollouts"
WHERE "rollouts"."id" = "rollout_id" AND "ended_at" IS NULL AND "shadowed"
  AND (cardinality("noise") > 0 OR ("new_passed" AND NOT "old_passed"));

UPDATE "rollout_pairs" SET "differences" = ARRAY['failure (unknown)'] FROM "rollouts"
WHERE "rollouts"."id" = "rollout_id" AND "ended_at" IS NULL AND "shadowed" AND "old_passed" AND NOT "new_passed";

-- One difference now rolls a version back, and the keys of writes now hold their route. For a watch that has already
-- borne differences, or has rulings on writes, that only asks for a review.
UPDATE "rollouts" SET "passed_gate" = false
WHERE "watch_until" IS NOT NULL AND (
  EXISTS (SELECT FROM unnest("accepted" || "ignored") AS "key" WHERE "key" LIKE 'write %')
  OR EXISTS (SELECT FROM "rollout_pairs" WHERE "rollout_id" = "rollouts"."id" AND "phase" = 'watch' AND cardinality("differences") > 0));
