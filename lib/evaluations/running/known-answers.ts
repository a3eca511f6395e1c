import type { ChosenModel } from "@/lib/chat/provider/choose-model";
import type { Reply } from "@/lib/chat/provider/dialect";
import { writeJson } from "@/lib/platform/exact-json";
import type { JsonObject } from "@/lib/platform/json";
import { keyedHash } from "@/lib/platform/keyed-hash";
import { DAY_MS } from "@/lib/platform/time-range";
import type { RuntimeServices } from "@/lib/runtime/services";

/** A provider may change what stands behind a model's name. */
export const REUSE_DAYS = 7;

export function oldestReused(now: Date): Date {
  return new Date(now.getTime() - REUSE_DAYS * DAY_MS);
}

/** Each run of a case is a draw of its own, so it has its own answer. */
export function answerKey(
  { fingerprintKey }: RuntimeServices,
  { settings }: ChosenModel,
  body: JsonObject,
  run: number,
): string {
  return keyedHash(fingerprintKey, writeJson([settings.base_url, run, body]));
}

export async function recallAnswer(services: RuntimeServices, key: string): Promise<Reply | undefined> {
  const row = await services.db.modelAnswer.findUnique({
    where: { key, at: { gt: oldestReused(services.now()) } },
  });
  return row ? services.vault.open<Reply>(row.sealedReply) : undefined;
}

export async function keepAnswer(
  { db, vault, now }: RuntimeServices,
  key: string,
  reply: Reply,
): Promise<void> {
  const data = { at: now(), sealedReply: vault.seal(reply) };
  await db.modelAnswer.upsert({ where: { key }, create: { key, ...data }, update: data });
}
