-- AlterTable
ALTER TABLE "skills" ADD COLUMN     "address" TEXT,
ADD COLUMN     "kind" TEXT NOT NULL DEFAULT 'tool';
