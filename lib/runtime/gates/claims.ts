import { createHmac } from "node:crypto";
import { configure } from "safe-stable-stringify";
import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";
import type { RuntimeServices } from "@/lib/runtime/services";

export const CLAIM_MS = DAY_MS;

// Arguments that nest deeper than this are refused, whatever lies below.
const stableStringify = configure({ maximumDepth: 300 });

export type Claim = { key: string; fingerprint: string; callId: string; staleAt: Date };

/** Keyed, since a plain hash of a short sensitive input could be guessed back. */
export function fingerprintOf({ fingerprintKey }: RuntimeServices, value: unknown): string {
  return createHmac("sha256", fingerprintKey)
    .update(stableStringify(value) ?? "")
    .digest("base64url");
}

const TAKE_CLAIM = `
INSERT INTO claims AS c (key, fingerprint, call_id, stale_at, expires_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (key) DO UPDATE SET fingerprint = $2, call_id = $3, stale_at = $4, expires_at = $5
WHERE c.expires_at <= $6 OR c.call_id = $7`;

/** Takes the key if it is free, expired or held by `replacing`. Otherwise returns the claim that holds it. */
export async function takeClaim(
  platform: Platform,
  claim: Claim,
  replacing?: string,
): Promise<Claim | undefined> {
  const { key, fingerprint, callId, staleAt } = claim;
  const at = platform.now();
  const values = [key, fingerprint, callId, staleAt, new Date(at.getTime() + CLAIM_MS), at, replacing];
  if ((await platform.pool.query(TAKE_CLAIM, values)).rowCount) return undefined;
  return (await platform.db.claim.findUnique({ where: { key } })) ?? takeClaim(platform, claim);
}
