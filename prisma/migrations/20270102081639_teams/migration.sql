-- AlterTable
ALTER TABLE "agents" ADD COLUMN     "team" TEXT NOT NULL DEFAULT 'default';

-- AlterTable
ALTER TABLE "api_tokens" ADD COLUMN     "teams" TEXT[] DEFAULT ARRAY['default']::TEXT[];

-- AlterTable
ALTER TABLE "connections" ADD COLUMN     "shared_with" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "team" TEXT NOT NULL DEFAULT 'default';

-- AlterTable
ALTER TABLE "skills" ADD COLUMN     "shared_with" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "team" TEXT NOT NULL DEFAULT 'default';

-- AlterTable
ALTER TABLE "users" ADD COLUMN     "teams" TEXT[] DEFAULT ARRAY['default']::TEXT[];

-- CreateTable
CREATE TABLE "teams" (
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "requires_review" BOOLEAN NOT NULL DEFAULT false,
    "approvers" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "teams_pkey" PRIMARY KEY ("name")
);

-- Everything and everyone that exists is in this team.
INSERT INTO "teams" ("name") VALUES ('default');

-- CreateTable
CREATE TABLE "skill_requests" (
    "id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "skill_id" UUID NOT NULL,
    "agent_id" UUID,
    "version" TEXT,
    "note" TEXT NOT NULL DEFAULT '',
    "state" TEXT NOT NULL DEFAULT 'open',
    "requested_by" TEXT NOT NULL,
    "askers" TEXT[],
    "requested_at" TIMESTAMPTZ(3) NOT NULL,
    "decided_by" TEXT,
    "decided_at" TIMESTAMPTZ(3),
    "answer" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "skill_requests_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "skill_requests_state_id_idx" ON "skill_requests"("state", "id");

-- CreateIndex
CREATE INDEX "skill_requests_skill_id_idx" ON "skill_requests"("skill_id");

-- CreateIndex
CREATE INDEX "skill_requests_agent_id_idx" ON "skill_requests"("agent_id");

-- CreateIndex
CREATE INDEX "skills_team_idx" ON "skills"("team");

-- AddForeignKey
ALTER TABLE "agents" ADD CONSTRAINT "agents_team_fkey" FOREIGN KEY ("team") REFERENCES "teams"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "connections" ADD CONSTRAINT "connections_team_fkey" FOREIGN KEY ("team") REFERENCES "teams"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "skills" ADD CONSTRAINT "skills_team_fkey" FOREIGN KEY ("team") REFERENCES "teams"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "skill_requests" ADD CONSTRAINT "skill_requests_skill_id_fkey" FOREIGN KEY ("skill_id") REFERENCES "skills"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "skill_requests" ADD CONSTRAINT "skill_requests_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "evaluation_cases" ADD COLUMN     "team" TEXT NOT NULL DEFAULT 'default';

-- AlterTable
ALTER TABLE "approvals" ADD COLUMN     "guards" TEXT[] DEFAULT ARRAY[]::TEXT[];
UPDATE "approvals" SET "guards" = ARRAY["calls"."skill"] FROM "calls" WHERE "calls"."id" = "approvals"."call_id";
