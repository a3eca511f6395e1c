-- DropIndex
DROP INDEX "tallies_topic_agent_hours_start_idx";

-- AlterTable
ALTER TABLE "tally_state" ADD COLUMN     "wordless_until" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "tallies_topic_hours_start_agent_idx" ON "tallies"("topic", "hours", "start", "agent");
