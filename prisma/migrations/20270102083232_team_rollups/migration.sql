-- AlterTable
ALTER TABLE "tallied_skills" ADD COLUMN     "teams" TEXT[] DEFAULT ARRAY[]::TEXT[];
