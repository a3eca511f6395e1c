-- AlterTable
ALTER TABLE "rollouts" ADD COLUMN     "verdict_at" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "alert_destinations" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "subscriptions" JSONB NOT NULL,
    "sealed_url" TEXT,
    "sealed_secrets" TEXT,
    "connection" TEXT,
    "recipients" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "alert_destinations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "alert_deliveries" (
    "id" UUID NOT NULL,
    "destination_id" UUID NOT NULL,
    "type" TEXT NOT NULL,
    "events" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "log" TEXT NOT NULL DEFAULT '[]',
    "last_error" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "first_due_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "busy_until" TIMESTAMPTZ(3),

    CONSTRAINT "alert_deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "alert_marks" (
    "key" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "alert_marks_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "alert_spikes" (
    "skill" TEXT NOT NULL,
    "usual_rate" DOUBLE PRECISION NOT NULL,
    "failing_at" TIMESTAMPTZ(3) NOT NULL,
    "recovered" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "alert_spikes_pkey" PRIMARY KEY ("skill")
);

-- CreateIndex
CREATE UNIQUE INDEX "alert_destinations_name_key" ON "alert_destinations"("name");

-- CreateIndex
CREATE INDEX "alert_deliveries_due_at_idx" ON "alert_deliveries"("due_at");

-- CreateIndex
CREATE INDEX "alert_deliveries_destination_id_id_idx" ON "alert_deliveries"("destination_id", "id");

-- CreateIndex
CREATE INDEX "alert_deliveries_destination_id_type_first_due_at_idx" ON "alert_deliveries"("destination_id", "type", "first_due_at");

-- CreateIndex
CREATE INDEX "rollouts_verdict_at_idx" ON "rollouts"("verdict_at");

-- AddForeignKey
ALTER TABLE "alert_deliveries" ADD CONSTRAINT "alert_deliveries_destination_id_fkey" FOREIGN KEY ("destination_id") REFERENCES "alert_destinations"("id") ON DELETE CASCADE ON UPDATE CASCADE;
