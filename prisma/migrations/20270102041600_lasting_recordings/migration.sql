-- DropIndex
DROP INDEX "call_samples_expires_at_idx";

-- AlterTable
ALTER TABLE "call_samples" DROP COLUMN "expires_at",
ADD COLUMN     "input_key" TEXT;

-- AlterTable
ALTER TABLE "rollout_pairs" ADD COLUMN     "reused" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "rollout_replays" (
    "rollout_id" UUID NOT NULL,
    "made_up" TEXT,

    CONSTRAINT "rollout_replays_pkey" PRIMARY KEY ("rollout_id")
);

-- AddForeignKey
ALTER TABLE "rollout_replays" ADD CONSTRAINT "rollout_replays_rollout_id_fkey" FOREIGN KEY ("rollout_id") REFERENCES "rollouts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A rollout that is under way goes on as it began, so that the upgrade itself promotes nothing.
INSERT INTO "rollout_replays" ("rollout_id", "made_up")
SELECT "id", '{"tried":0,"failures":[]}' FROM "rollouts" WHERE "ended_at" IS NULL;
