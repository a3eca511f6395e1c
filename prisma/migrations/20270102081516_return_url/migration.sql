-- AlterTable
ALTER TABLE "agents" ADD COLUMN     "return_url" TEXT;
