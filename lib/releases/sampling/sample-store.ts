import { writeJson } from "@/lib/platform/exact-json";
import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";
import type { Sample } from "./sample";

export const SAMPLE_DAYS = 7;
export const SAMPLES_PER_SKILL = 2_000;
export const MAX_SAMPLE_CHARACTERS = 1_000_000;

export type SealedSample = { callId: string; skill: string; version: string; sealed: string };

/** Undefined for a call too large to keep. */
export function sealSample({ vault }: Platform, sample: Sample): string | undefined {
  const text = writeJson(sample);
  return text.length > MAX_SAMPLE_CHARACTERS
    ? undefined
    : vault.sealBytes(Buffer.from(text)).toString("base64url");
}

export async function storeSamples({ db, now }: Platform, samples: SealedSample[]): Promise<void> {
  const expiresAt = new Date(now().getTime() + SAMPLE_DAYS * DAY_MS);
  // Prisma would compile createMany anew for each batch, on the thread that answers live calls.
  await db.$executeRaw`
    INSERT INTO call_samples (call_id, skill, version, sealed, expires_at)
    SELECT *, ${expiresAt}::timestamptz
    FROM json_to_recordset(${JSON.stringify(samples)}::json) AS given("callId" uuid, skill text, version text, sealed text)
    ON CONFLICT DO NOTHING`;
}

export async function trimSamples({ db, now }: Platform, skills: Iterable<string>): Promise<void> {
  await db.callSample.deleteMany({ where: { expiresAt: { lte: now() } } });
  for (const skill of skills) {
    await db.$executeRaw`
      DELETE FROM call_samples WHERE skill = ${skill} AND call_id <= (
        SELECT call_id FROM call_samples WHERE skill = ${skill} ORDER BY call_id DESC OFFSET ${SAMPLES_PER_SKILL} LIMIT 1)`;
  }
}

/** By call id. One that has expired, or was sealed under another secret, is missing. */
export async function readSamples(
  { db, vault, now }: Platform,
  callIds: string[],
): Promise<Map<string, Sample>> {
  const rows = await db.callSample.findMany({ where: { callId: { in: callIds }, expiresAt: { gt: now() } } });
  const samples = new Map<string, Sample>();
  for (const { callId, sealed } of rows) {
    const sample = vault.open<Sample>(sealed);
    if (sample) samples.set(callId, sample);
  }
  return samples;
}
