-- AlterTable
ALTER TABLE "agents" ADD COLUMN     "budget_per_day" DOUBLE PRECISION;

-- CreateTable
CREATE TABLE "model_usage" (
    "user_id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "purpose" TEXT NOT NULL,
    "skill" TEXT NOT NULL,
    "connection" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "requests" DOUBLE PRECISION NOT NULL,
    "input_tokens" DOUBLE PRECISION NOT NULL,
    "cached_tokens" DOUBLE PRECISION NOT NULL,
    "output_tokens" DOUBLE PRECISION NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "unpriced_requests" DOUBLE PRECISION NOT NULL,
    "estimated_requests" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "model_usage_pkey" PRIMARY KEY ("user_id","agent","hour","purpose","skill","connection","model")
);

-- CreateIndex
CREATE INDEX "model_usage_hour_idx" ON "model_usage"("hour");
