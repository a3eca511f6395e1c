-- CreateTable
CREATE TABLE "evaluation_cases" (
    "id" UUID NOT NULL,
    "skill_key" TEXT,
    "origin" TEXT NOT NULL,
    "is_model_labelled" BOOLEAN NOT NULL DEFAULT false,
    "request_key" TEXT NOT NULL,
    "sealed_case" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT NOT NULL,

    CONSTRAINT "evaluation_cases_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluations" (
    "id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "rollout_id" UUID,
    "improvement_id" UUID,
    "skills" TEXT[],
    "status" TEXT NOT NULL,
    "is_stopped" BOOLEAN NOT NULL DEFAULT false,
    "error" TEXT,
    "case_count" INTEGER NOT NULL,
    "sealed_plan" TEXT NOT NULL,
    "tally" TEXT,
    "requests" INTEGER NOT NULL DEFAULT 0,
    "reused" INTEGER NOT NULL DEFAULT 0,
    "input_tokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "cached_tokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "output_tokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "cost" DOUBLE PRECISION DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT NOT NULL,
    "advanced_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "evaluations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluation_results" (
    "evaluation_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "sealed_runs" TEXT NOT NULL,

    CONSTRAINT "evaluation_results_pkey" PRIMARY KEY ("evaluation_id","position")
);

-- CreateTable
CREATE TABLE "model_answers" (
    "key" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "sealed_reply" TEXT NOT NULL,

    CONSTRAINT "model_answers_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "improvements" (
    "id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "skill" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "sealed_state" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT NOT NULL,
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "improvements_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "evaluation_cases_request_key_key" ON "evaluation_cases"("request_key");

-- CreateIndex
CREATE INDEX "evaluation_cases_skill_key_idx" ON "evaluation_cases"("skill_key");

-- CreateIndex
CREATE INDEX "evaluations_status_idx" ON "evaluations"("status");

-- CreateIndex
CREATE INDEX "evaluations_agent_id_idx" ON "evaluations"("agent_id");

-- CreateIndex
CREATE INDEX "evaluations_improvement_id_idx" ON "evaluations"("improvement_id");

-- CreateIndex
CREATE UNIQUE INDEX "evaluations_rollout_id_agent_id_key" ON "evaluations"("rollout_id", "agent_id");

-- CreateIndex
CREATE INDEX "model_answers_at_idx" ON "model_answers"("at");

-- CreateIndex
CREATE INDEX "improvements_status_idx" ON "improvements"("status");

-- CreateIndex
CREATE INDEX "improvements_agent_id_idx" ON "improvements"("agent_id");

-- CreateIndex
CREATE INDEX "improvements_skill_idx" ON "improvements"("skill");

-- AddForeignKey
ALTER TABLE "evaluations" ADD CONSTRAINT "evaluations_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluations" ADD CONSTRAINT "evaluations_rollout_id_fkey" FOREIGN KEY ("rollout_id") REFERENCES "rollouts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluations" ADD CONSTRAINT "evaluations_improvement_id_fkey" FOREIGN KEY ("improvement_id") REFERENCES "improvements"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluation_results" ADD CONSTRAINT "evaluation_results_evaluation_id_fkey" FOREIGN KEY ("evaluation_id") REFERENCES "evaluations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "improvements" ADD CONSTRAINT "improvements_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE CASCADE ON UPDATE CASCADE;
