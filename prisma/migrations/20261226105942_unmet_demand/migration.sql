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
