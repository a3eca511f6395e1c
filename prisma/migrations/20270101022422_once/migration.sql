-- Work that was under way keeps its time, as a lease.
INSERT INTO "leases" ("name", "holder", "expires_at")
SELECT 'work ' || "call_id", 'before the upgrade', max("stale_at") FROM "claims" GROUP BY "call_id";

ALTER TABLE "claims" DROP COLUMN "stale_at", ADD COLUMN "lane" TEXT;

-- Of a conversation's writes, only the latest can be repeated.
UPDATE "claims" SET "lane" = split_part("key", ':', 1) WHERE strpos("key", ':') > 0;
DELETE FROM "claims" WHERE "key" IN (
  SELECT "key" FROM (
    SELECT "key", row_number() OVER (PARTITION BY "lane" ORDER BY "call_id" DESC) AS "place"
    FROM "claims" WHERE "lane" IS NOT NULL
  ) AS "ranked" WHERE "place" > 1
);

-- The words of a kept answer stay its own.
INSERT INTO "claims" ("key", "fingerprint", "call_id", "expires_at")
SELECT 'chat ' || "key", '', gen_random_uuid(), "expires_at" FROM "sealed_values" WHERE "scope" = 'chat';

-- An unfinished turn gets an id, and is found by its words through a claim.
INSERT INTO "claims" ("key", "fingerprint", "call_id", "lane", "expires_at")
SELECT 'turn ' || "key" || ':' || left(encode(sha256(convert_to("key", 'UTF8')), 'hex'), 32)::uuid, '', left(encode(sha256(convert_to("key", 'UTF8')), 'hex'), 32)::uuid, 'turn ' || "key", "expires_at"
FROM "sealed_values" WHERE "scope" = 'unfinished chat';
UPDATE "sealed_values" SET "scope" = 'turn', "key" = left(encode(sha256(convert_to("key", 'UTF8')), 'hex'), 32)::uuid::text WHERE "scope" = 'unfinished chat';

CREATE INDEX "claims_lane_idx" ON "claims"("lane");
CREATE INDEX "claims_call_id_idx" ON "claims"("call_id");
