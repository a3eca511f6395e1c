-- DropIndex
DROP INDEX "rollouts_skill_id_base_version_version_key";

-- CreateTable
CREATE TABLE "rollout_routings" (
    "rollout_id" UUID NOT NULL,
    "evidence" TEXT NOT NULL,

    CONSTRAINT "rollout_routings_pkey" PRIMARY KEY ("rollout_id")
);

-- CreateTable
CREATE TABLE "rollout_choices" (
    "rollout_id" UUID NOT NULL,
    "base_calls" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL,
    "base_offers" INTEGER NOT NULL,
    "offers" INTEGER NOT NULL,

    CONSTRAINT "rollout_choices_pkey" PRIMARY KEY ("rollout_id")
);

-- CreateIndex
CREATE INDEX "rollouts_skill_id_idx" ON "rollouts"("skill_id");

-- AddForeignKey
ALTER TABLE "rollout_routings" ADD CONSTRAINT "rollout_routings_rollout_id_fkey" FOREIGN KEY ("rollout_id") REFERENCES "rollouts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rollout_choices" ADD CONSTRAINT "rollout_choices_rollout_id_fkey" FOREIGN KEY ("rollout_id") REFERENCES "rollouts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

INSERT INTO "rollout_routings" ("rollout_id", "evidence")
SELECT "id", "routing" FROM "rollouts" WHERE "routing" IS NOT NULL;

INSERT INTO "rollout_choices" ("rollout_id", "base_calls", "calls", "base_offers", "offers")
SELECT "id", "base_calls", "calls", "base_offers", "offers" FROM "rollouts"
WHERE GREATEST("base_calls", "calls", "base_offers", "offers") > 0;

-- AlterTable
ALTER TABLE "rollouts" DROP COLUMN "base_calls",
DROP COLUMN "base_offers",
DROP COLUMN "calls",
DROP COLUMN "offers",
DROP COLUMN "routing",
ADD COLUMN     "next_in_shadow" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "proven_at" TIMESTAMPTZ(3),
ADD COLUMN     "superseded_by" UUID;

-- A verdict that is older than the column "verdict_at" has none either, so the reason must agree.
UPDATE "rollouts" SET "state" = 'superseded', "superseded_by" = (
  SELECT later."id" FROM "rollouts" AS later
  WHERE later."skill_id" = "rollouts"."skill_id" AND later."started_at" = "rollouts"."ended_at" AND later."id" <> "rollouts"."id"
  ORDER BY later."id" DESC LIMIT 1)
WHERE "state" = 'rejected' AND "verdict_at" IS NULL
  AND ("reason" = 'It left staging.' OR "reason" LIKE '% became stable meanwhile.');

-- A row that was staged again still held the pairs of its earlier watch.
DELETE FROM "rollout_pairs" USING "rollouts"
WHERE "rollouts"."id" = "rollout_id" AND "phase" = 'watch' AND "state" NOT IN ('promoted', 'rolled_back');

-- Archiving now ends a skill's rollout and its watch, and the staged version becomes the draft unless there is one.
UPDATE "rollouts" SET "state" = 'superseded', "reason" = 'The skill was archived.', "verdict_at" = NULL,
  "ended_at" = GREATEST("started_at", "skills"."updated_at")
FROM "skills" WHERE "skills"."id" = "skill_id" AND "skills"."state" = 'archived' AND "ended_at" IS NULL;

UPDATE "rollouts" SET "watch_until" = NULL
FROM "skills" WHERE "skills"."id" = "skill_id" AND "skills"."state" = 'archived';

UPDATE "skills" SET "draft_id" = COALESCE("draft_id", NULLIF("staging_id", "stable_id")), "staging_id" = NULL
WHERE "state" = 'archived' AND "staging_id" IS NOT NULL;
