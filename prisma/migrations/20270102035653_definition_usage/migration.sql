-- CreateTable
CREATE TABLE "definition_usage" (
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "agent" TEXT NOT NULL,
    "skill" TEXT NOT NULL,
    "requests" DOUBLE PRECISION NOT NULL,
    "called" DOUBLE PRECISION NOT NULL,
    "input_tokens" DOUBLE PRECISION NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "unpriced_requests" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "definition_usage_pkey" PRIMARY KEY ("hour","agent","skill")
);
