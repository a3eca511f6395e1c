import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { LRUCache } from "lru-cache";
import { MAX_ID_LENGTH } from "@/lib/access/caller";
import { messageOf } from "@/lib/platform/failure";
import { Refusal } from "@/lib/platform/refusal";
import { commaList } from "@/lib/platform/text";
import type { UserTokenRules } from "./user-token";

const CLOCK_TOLERANCE_SECONDS = 30;

/** Each set keeps its keys for 10 minutes, and looks for an unknown one at most every 30 seconds. */
const keySets = new LRUCache<string, JWTVerifyGetKey>({
  max: 1_000,
  memoMethod: (url) => createRemoteJWKSet(new URL(url)),
});

const FAULTS_OF_TOKEN = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];

async function verify(token: string, rules: UserTokenRules, now: Date): Promise<JWTPayload> {
  const { issuer, audience, jwks_url } = rules;
  const findKey: JWTVerifyGetKey = async (...asked) => {
    try {
      return await keySets.memo(jwks_url)(...asked);
    } catch (error) {
      if (FAULTS_OF_TOKEN.some((fault) => error instanceof fault)) throw error;
      throw new Refusal(503, "user_token.no_keys", { retryAfterSeconds: 5 });
    }
  };
  const checks = { issuer, audience, requiredClaims: ["exp"], clockTolerance: CLOCK_TOLERANCE_SECONDS };
  try {
    return (await jwtVerify(token, findKey, { ...checks, currentDate: now })).payload;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(401, "user_token.invalid", { cause: messageOf(error) });
  }
}

function rolesIn(claim: unknown): string[] {
  if (typeof claim === "string") return commaList(claim);
  return Array.isArray(claim) ? claim.filter((role) => typeof role === "string") : [];
}

/** The user whom a signed token names. The id is spelt as `X-User-Id` would bring it, so both mean one user. */
export async function readUserToken(
  token: string,
  rules: UserTokenRules,
  now: Date,
): Promise<{ userId: string; roles: string[] }> {
  const claims = await verify(token, rules, now);
  const id = claims[rules.user_claim];
  const isText = typeof id === "string" && id.isWellFormed() && !/\p{Cc}/u.test(id);
  const userId = isText ? Buffer.from(id).toString("latin1") : "";
  if (!userId || userId.length > MAX_ID_LENGTH)
    throw new Refusal(401, "user_token.bad_claim", { claim: rules.user_claim, max: MAX_ID_LENGTH });
  return { userId, roles: rolesIn(claims[rules.roles_claim]) };
}
