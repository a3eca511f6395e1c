-- Prisma's schema cannot say this one. It finds a user's or a conversation's recent private calls, and costs plain calls nothing.
CREATE INDEX "calls_private_caller_idx" ON "calls" ("agent", (coalesce("conversation_id", "user_id")), "started_at")
WHERE "is_private" AND "version" <> 'built-in';
