-- AlterTable
ALTER TABLE "connections" ADD COLUMN     "is_sample" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "sample_workspace" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "work_id" UUID NOT NULL,
    "state" TEXT NOT NULL,
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "problem" TEXT,
    "busy_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sample_workspace_pkey" PRIMARY KEY ("id")
);
