-- CreateTable
CREATE TABLE "open_breakers" (
    "replica" UUID NOT NULL,
    "connection" TEXT NOT NULL,
    "opened_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "open_breakers_pkey" PRIMARY KEY ("replica","connection")
);
