-- CreateTable
CREATE TABLE "open_breakers" (
    "replica" UUID NOT NULL,
    "connection" TEXT NOT NULL,
    "opened_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "open_breakers_pkey" PRIMARY KEY ("replica","connection")
);

-- CreateTable
CREATE TABLE "dismissed_searches" (
    "search_id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "dismissed_searches_pkey" PRIMARY KEY ("search_id")
);

-- CreateIndex
CREATE INDEX "dismissed_searches_at_idx" ON "dismissed_searches"("at");

-- CreateIndex
CREATE INDEX "searches_confident_at_idx" ON "searches"("confident", "at");
