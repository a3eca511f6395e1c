-- CreateEnum
CREATE TYPE "ZombieAction" AS ENUM ('keep', 'merge', 'archive');

-- AlterTable
ALTER TABLE "skills" ADD COLUMN     "live_since" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "zombie_decisions" (
    "id" UUID NOT NULL,
    "skill_id" UUID NOT NULL,
    "action" "ZombieAction" NOT NULL,
    "keep_until" TIMESTAMPTZ(3),
    "target_id" UUID,
    "target_name" TEXT,
    "merge" TEXT,
    "note" TEXT NOT NULL DEFAULT '',
    "decided_by" TEXT NOT NULL,
    "decided_at" TIMESTAMPTZ(3) NOT NULL,
    "undone_by" TEXT,
    "undone_at" TIMESTAMPTZ(3),

    CONSTRAINT "zombie_decisions_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "zombie_decisions_skill_id_idx" ON "zombie_decisions"("skill_id");

-- CreateIndex
CREATE INDEX "zombie_decisions_target_id_idx" ON "zombie_decisions"("target_id");

-- AddForeignKey
ALTER TABLE "zombie_decisions" ADD CONSTRAINT "zombie_decisions_skill_id_fkey" FOREIGN KEY ("skill_id") REFERENCES "skills"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "zombie_decisions" ADD CONSTRAINT "zombie_decisions_target_id_fkey" FOREIGN KEY ("target_id") REFERENCES "skills"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- Skills that are published already
UPDATE "skills" SET "live_since" = (SELECT min("published_at") FROM "skill_versions" WHERE "skill_id" = "skills"."id");
