-- CreateTable
CREATE TABLE "user_logins" (
    "id" UUID NOT NULL,
    "connection" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "agent_id" UUID,
    "account_id" UUID,
    "token_id" UUID,
    "user_id" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "scopes" TEXT[],
    "wanted_scopes" TEXT[],
    "wanted_by" TEXT[],
    "sealed" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "user_logins_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "pending_authorizations" (
    "id" UUID NOT NULL,
    "connection" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "state_hash" TEXT,
    "receipt_hash" TEXT,
    "sealed" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "pending_authorizations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "discovered_providers" (
    "connection" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "checked_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "discovered_providers_pkey" PRIMARY KEY ("connection")
);

-- CreateIndex
CREATE INDEX "user_logins_connection_idx" ON "user_logins"("connection");

-- CreateIndex
CREATE UNIQUE INDEX "user_logins_holder_connection_key" ON "user_logins"("holder", "connection");

-- CreateIndex
CREATE UNIQUE INDEX "pending_authorizations_state_hash_key" ON "pending_authorizations"("state_hash");

-- CreateIndex
CREATE UNIQUE INDEX "pending_authorizations_receipt_hash_key" ON "pending_authorizations"("receipt_hash");

-- CreateIndex
CREATE INDEX "pending_authorizations_holder_connection_idx" ON "pending_authorizations"("holder", "connection");

-- AddForeignKey
ALTER TABLE "user_logins" ADD CONSTRAINT "user_logins_connection_fkey" FOREIGN KEY ("connection") REFERENCES "connections"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "user_logins" ADD CONSTRAINT "user_logins_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "user_logins" ADD CONSTRAINT "user_logins_account_id_fkey" FOREIGN KEY ("account_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "user_logins" ADD CONSTRAINT "user_logins_token_id_fkey" FOREIGN KEY ("token_id") REFERENCES "api_tokens"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "pending_authorizations" ADD CONSTRAINT "pending_authorizations_connection_fkey" FOREIGN KEY ("connection") REFERENCES "connections"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "discovered_providers" ADD CONSTRAINT "discovered_providers_connection_fkey" FOREIGN KEY ("connection") REFERENCES "connections"("name") ON DELETE CASCADE ON UPDATE CASCADE;
