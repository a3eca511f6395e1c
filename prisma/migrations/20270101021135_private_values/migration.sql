-- SQL has no key. Text that waits for the server to encrypt it starts with "clear:", which no sealed value can.
ALTER TABLE "artifacts" RENAME COLUMN "name" TO "sealed_name";
ALTER TABLE "artifacts" RENAME COLUMN "media_type" TO "sealed_media_type";
UPDATE "artifacts" SET "sealed_name" = 'clear:' || "sealed_name", "sealed_media_type" = 'clear:' || "sealed_media_type";

ALTER TABLE "calls" ADD COLUMN "is_private" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "sealed" TEXT;

-- Vectors are computed again from their texts.
TRUNCATE "embeddings";
ALTER TABLE "embeddings" RENAME COLUMN "vector" TO "sealed";

ALTER TABLE "lessons" RENAME COLUMN "request" TO "sealed_request";
ALTER TABLE "lessons" ALTER COLUMN "sealed_request" DROP NOT NULL;
UPDATE "lessons" SET "sealed_request" = 'clear:' || "sealed_request";

ALTER TABLE "rollout_pairs" RENAME COLUMN "detail" TO "sealed_detail";
UPDATE "rollout_pairs" SET "sealed_detail" = 'clear:' || "sealed_detail" WHERE "sealed_detail" IS NOT NULL;

ALTER TABLE "rollout_routings" RENAME COLUMN "evidence" TO "sealed";
UPDATE "rollout_routings" SET "sealed" = 'clear:' || "sealed";

ALTER TABLE "searches" RENAME COLUMN "query" TO "sealed_query";
ALTER TABLE "searches" ADD COLUMN "is_private" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "query_key" TEXT NOT NULL DEFAULT '';
ALTER TABLE "searches" ALTER COLUMN "query_key" DROP DEFAULT;
UPDATE "searches" SET "is_private" = "sealed_query" = '[masked]', "sealed_query" = 'clear:' || "sealed_query";

-- A new database has nothing to encrypt.
INSERT INTO "settings" ("key", "value") SELECT 'has_clear_text', 'true'
WHERE EXISTS (SELECT FROM "skills") OR EXISTS (SELECT FROM "agents") OR EXISTS (SELECT FROM "calls") OR EXISTS (SELECT FROM "searches");
