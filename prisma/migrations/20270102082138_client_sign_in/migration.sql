-- AlterEnum
ALTER TYPE "Role" ADD VALUE 'none' BEFORE 'viewer';

-- AlterTable
ALTER TABLE "agents" ADD COLUMN     "open_to" TEXT NOT NULL DEFAULT '[]',
ADD COLUMN     "user_token" TEXT;

-- AlterTable
ALTER TABLE "sessions" ADD COLUMN     "groups" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "mcp_clients" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "redirect_uris" TEXT[],
    "secret_hash" TEXT,
    "fresh_until" TIMESTAMPTZ(3),
    "kept_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "mcp_clients_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "consent_requests" (
    "id" UUID NOT NULL,
    "client_id" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "consent_requests_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "client_sign_ins" (
    "id" UUID NOT NULL,
    "client_id" TEXT NOT NULL,
    "session_id" TEXT NOT NULL,
    "agent_id" UUID NOT NULL,
    "resource" TEXT NOT NULL,
    "redirect_uri" TEXT NOT NULL,
    "code_hash" TEXT NOT NULL,
    "challenge" TEXT NOT NULL,
    "is_code_used" BOOLEAN NOT NULL DEFAULT false,
    "family_hash" TEXT,
    "refresh_hash" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "refreshed_at" TIMESTAMPTZ(3),
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "client_sign_ins_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "access_tokens" (
    "hash" TEXT NOT NULL,
    "sign_in_id" UUID NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "access_tokens_pkey" PRIMARY KEY ("hash")
);

-- CreateIndex
CREATE INDEX "mcp_clients_kept_until_idx" ON "mcp_clients"("kept_until");

-- CreateIndex
CREATE INDEX "consent_requests_client_id_idx" ON "consent_requests"("client_id");

-- CreateIndex
CREATE UNIQUE INDEX "client_sign_ins_code_hash_key" ON "client_sign_ins"("code_hash");

-- CreateIndex
CREATE UNIQUE INDEX "client_sign_ins_family_hash_key" ON "client_sign_ins"("family_hash");

-- CreateIndex
CREATE INDEX "client_sign_ins_client_id_idx" ON "client_sign_ins"("client_id");

-- CreateIndex
CREATE INDEX "client_sign_ins_session_id_idx" ON "client_sign_ins"("session_id");

-- CreateIndex
CREATE INDEX "client_sign_ins_agent_id_idx" ON "client_sign_ins"("agent_id");

-- CreateIndex
CREATE INDEX "access_tokens_sign_in_id_idx" ON "access_tokens"("sign_in_id");

-- AddForeignKey
ALTER TABLE "consent_requests" ADD CONSTRAINT "consent_requests_client_id_fkey" FOREIGN KEY ("client_id") REFERENCES "mcp_clients"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "client_sign_ins" ADD CONSTRAINT "client_sign_ins_client_id_fkey" FOREIGN KEY ("client_id") REFERENCES "mcp_clients"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "client_sign_ins" ADD CONSTRAINT "client_sign_ins_session_id_fkey" FOREIGN KEY ("session_id") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "client_sign_ins" ADD CONSTRAINT "client_sign_ins_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "access_tokens" ADD CONSTRAINT "access_tokens_sign_in_id_fkey" FOREIGN KEY ("sign_in_id") REFERENCES "client_sign_ins"("id") ON DELETE CASCADE ON UPDATE CASCADE;
