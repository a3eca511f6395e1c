-- CreateEnum
CREATE TYPE "Verdict" AS ENUM ('rejected', 'rolled_back');

-- AlterTable
ALTER TABLE "skill_versions" ADD COLUMN     "base_version" TEXT,
ADD COLUMN     "built_on" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "seen_revision" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "settled_revision" INTEGER,
ADD COLUMN     "verdict" "Verdict";

-- The audit log says how the channels moved, as far back as it has been kept. Its JSON may hold NUL, so it is read as text.
CREATE TEMP TABLE "moves" AS
SELECT v."skill_id", v."version", a."action", a."at",
  substring(left(a."before", 100) FROM '^\{"version":"([^"]+)"') AS "previous"
FROM "audit_events" a
JOIN "skills" s ON s."name" = a."subject"
JOIN "skill_versions" v ON v."skill_id" = s."id" AND v."created_at" <= a."at"
  AND v."version" = substring(left(a."after", 100) FROM '^\{"version":"([^"]+)"')
WHERE a."action" IN ('skill.draft_saved', 'skill.staged', 'skill.published', 'skill.rolled_back');
CREATE INDEX ON "moves" ("skill_id", "version");

CREATE TEMP TABLE "stables" AS
SELECT "skill_id", "version", "at" FROM "moves" WHERE "action" IN ('skill.published', 'skill.rolled_back')
UNION SELECT "skill_id", "version", "published_at" FROM "skill_versions" WHERE "published_at" IS NOT NULL;
CREATE INDEX ON "stables" ("skill_id", "at");

-- For each version: what was stable when it was last saved, and the draft that this save replaced.
-- A folder or an import does not go on from that draft.
CREATE TEMP TABLE "saves" AS
SELECT v."skill_id", v."version", stable."version" AS "stable",
  CASE WHEN saved."action" = 'skill.draft_saved' AND v."source" !~ '^(folder|import):'
    THEN NULLIF(saved."previous", stable."version") END AS "parent"
FROM "skill_versions" v
LEFT JOIN LATERAL (
  SELECT * FROM "moves" m WHERE m."skill_id" = v."skill_id" AND m."version" = v."version"
    AND (m."action" = 'skill.draft_saved' OR (m."action" = 'skill.staged' AND m."at" > v."published_at"))
  ORDER BY m."at" DESC LIMIT 1) saved ON true
LEFT JOIN LATERAL (
  SELECT p."version" FROM "stables" p WHERE p."skill_id" = v."skill_id" AND p."at" <= COALESCE(saved."at", v."created_at")
    AND (p."version" <> v."version" OR saved."at" IS NOT NULL)
  ORDER BY p."at" DESC LIMIT 1) stable ON true;
CREATE INDEX ON "saves" ("skill_id", "version");

-- A draft that was saved over another was made from the same stable version as that one.
WITH RECURSIVE "chains" AS (
  SELECT "skill_id", "version", "stable", "parent", ARRAY[]::TEXT[] AS "built_on" FROM "saves"
  UNION ALL
  SELECT c."skill_id", c."version", p."stable", p."parent", p."version" || c."built_on"
  FROM "chains" c JOIN "saves" p ON p."skill_id" = c."skill_id" AND p."version" = c."parent"
  WHERE p."version" <> ALL (c."built_on" || c."version") AND cardinality(c."built_on") < 100)
UPDATE "skill_versions" v SET "base_version" = c."stable", "built_on" = c."built_on"
FROM (
  SELECT DISTINCT ON ("skill_id", "version") * FROM "chains"
  ORDER BY "skill_id", "version", cardinality("built_on") DESC) c
WHERE c."skill_id" = v."skill_id" AND c."version" = v."version";

UPDATE "skill_versions" v SET "verdict" = 'rolled_back' FROM "skills" s
WHERE s."id" = v."skill_id" AND v."id" <> s."stable_id" AND v."id" IS DISTINCT FROM s."staging_id"
  AND v."published_at" IS NOT NULL AND (v."id" > s."stable_id"
    OR EXISTS (SELECT FROM "moves" m WHERE m."skill_id" = s."id" AND m."action" = 'skill.rolled_back'
      AND m."previous" = v."version" AND m."at" >= v."published_at")
    OR EXISTS (SELECT FROM "rollouts" r WHERE r."skill_id" = s."id" AND r."version" = v."version"
      AND r."state" = 'rolled_back' AND r."ended_at" >= v."published_at"));

CREATE TEMP TABLE "rejections" AS
SELECT v."id", v."skill_id", v."version", r."ended_at" AS "at"
FROM (SELECT DISTINCT ON ("skill_id", "version") * FROM "rollouts" ORDER BY "skill_id", "version", "started_at" DESC) r
JOIN "skill_versions" v ON v."skill_id" = r."skill_id" AND v."version" = r."version"
WHERE r."state" = 'rejected' AND (v."published_at" IS NULL OR v."published_at" < r."ended_at");

UPDATE "skill_versions" SET "verdict" = 'rejected' WHERE "id" IN (SELECT "id" FROM "rejections");

UPDATE "skill_versions" SET "settled_revision" = 1
WHERE ("skill_id", "version") IN (
  SELECT "skill_id", unnest("built_on" || "version") FROM "skill_versions"
  WHERE "published_at" IS NOT NULL OR "verdict" IS NOT NULL);

-- A rejection made its version the draft. It stays so only where someone has saved it since.
UPDATE "skills" s SET "draft_id" = NULL FROM "rejections" r
WHERE r."id" = s."draft_id" AND NOT EXISTS (
  SELECT FROM "moves" m WHERE m."skill_id" = r."skill_id" AND m."version" = r."version"
    AND m."action" = 'skill.draft_saved' AND m."at" > r."at");

-- A draft that only repeated the stable version of its day holds no work.
UPDATE "skills" s SET "draft_id" = NULL FROM "saves" d JOIN "skill_versions" v USING ("skill_id", "version")
WHERE v."id" = s."draft_id" AND d."stable" = d."version" AND v."id" <> s."stable_id";

DROP TABLE "moves", "stables", "saves", "rejections";
