-- AlterTable
ALTER TABLE "sessions" ADD COLUMN     "asked_at" TIMESTAMPTZ(3),
ADD COLUMN     "by_password" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "sealed_grant" TEXT,
ADD COLUMN     "vouched_at" TIMESTAMPTZ(3);
