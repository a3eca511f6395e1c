-- AlterTable
ALTER TABLE "agents" ADD COLUMN     "is_sample" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "skills" ADD COLUMN     "is_sample" BOOLEAN NOT NULL DEFAULT false;
