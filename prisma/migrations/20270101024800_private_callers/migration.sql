-- Prisma's schema cannot say these. They find a user's or a conversation's recent private calls, and cost plain calls nothing.
CREATE INDEX "calls_private_user_idx" ON "calls" ("agent", "user_id", "started_at")
WHERE "is_private" AND "version" <> 'built-in' AND "user_id" IS NOT NULL;

CREATE INDEX "calls_private_conversation_idx" ON "calls" ("agent", "conversation_id", "started_at")
WHERE "is_private" AND "version" <> 'built-in' AND "conversation_id" IS NOT NULL;
