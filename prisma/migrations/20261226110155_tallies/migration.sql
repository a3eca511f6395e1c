-- CreateTable
CREATE TABLE "uncounted_calls" (
    "id" BIGSERIAL NOT NULL,
    "calls" INTEGER NOT NULL,
    "facts" TEXT NOT NULL,

    CONSTRAINT "uncounted_calls_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tallies" (
    "topic" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "hours" INTEGER NOT NULL,
    "start" TIMESTAMPTZ(3) NOT NULL,
    "agent" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "calls" DOUBLE PRECISION NOT NULL,
    "failures" DOUBLE PRECISION NOT NULL,
    "outcomes" TEXT NOT NULL,
    "latency" BYTEA NOT NULL,
    "last_call" TEXT NOT NULL,

    CONSTRAINT "tallies_pkey" PRIMARY KEY ("topic","subject","hours","start","agent","key")
);

-- CreateTable
CREATE TABLE "tallied_skills" (
    "name" TEXT NOT NULL,
    "tags" TEXT[],
    "last_call" TEXT NOT NULL,

    CONSTRAINT "tallied_skills_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "tally_state" (
    "id" INTEGER NOT NULL,
    "built_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "tally_state_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "tallies_topic_agent_hours_start_idx" ON "tallies"("topic", "agent", "hours", "start");

INSERT INTO "tally_state" VALUES (1, to_timestamp(0));
