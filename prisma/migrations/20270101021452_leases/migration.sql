CREATE TABLE "leases" (
    "name" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "leases_pkey" PRIMARY KEY ("name")
);

-- Work that was under way keeps its time.
INSERT INTO "leases" ("name", "holder", "expires_at")
SELECT 'alert ' || "id", 'before the upgrade', "busy_until" FROM "alert_deliveries" WHERE "busy_until" IS NOT NULL
UNION ALL
SELECT 'conversation ' || "id", 'before the upgrade', "busy_until" FROM "playground_conversations" WHERE "busy_until" IS NOT NULL
UNION ALL
SELECT 'sample workspace', "work_id"::text, "busy_until" FROM "sample_workspace" WHERE "state" NOT IN ('ready', 'failed')
UNION ALL
SELECT 'breakers ' || "replica", 'before the upgrade', max("expires_at") FROM "open_breakers" GROUP BY "replica";

ALTER TABLE "alert_deliveries" DROP COLUMN "busy_until";
ALTER TABLE "open_breakers" DROP COLUMN "expires_at";
ALTER TABLE "playground_conversations" DROP COLUMN "busy_until";
ALTER TABLE "sample_workspace" DROP COLUMN "busy_until";
