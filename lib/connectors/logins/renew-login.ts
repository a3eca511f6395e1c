import { setTimeout as sleep } from "node:timers/promises";
import type { UserOauth } from "@/lib/connectors/auth/settings";
import { Failure } from "@/lib/platform/failure";
import { Lease } from "@/lib/platform/lease";
import { inWords } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { needsAuthorization } from "./needs-authorization";
import { OauthClient } from "./oauth-client";
import type { Personal } from "./personal";
import type { ProviderLines } from "./provider-lines";
import { readLogin, type Secrets, type StoredLogin, secretsOf } from "./stored-login";

const POLL_MS = 50;

/** The standard's word for a refresh token that is over, then GitHub's and Slack's. */
const ENDED = [
  "invalid_grant",
  "bad_refresh_token",
  "invalid_refresh_token",
  "token_revoked",
  "token_expired",
];

export async function forgetLogin({ db }: Platform, { id, connectionName }: StoredLogin): Promise<never> {
  await db.userLogin.deleteMany({ where: { id } });
  throw needsAuthorization([connectionName]);
}

async function refresh(
  platform: Platform,
  lines: ProviderLines,
  { name, auth }: Personal,
  login: StoredLogin,
): Promise<Secrets> {
  const { refreshToken, provider } = login.secrets;
  if (!refreshToken || !provider) return forgetLogin(platform, login);
  const askedAt = platform.now();
  const answer = await new OauthClient(lines, name, auth as UserOauth, provider).refresh(refreshToken);
  if ("accessToken" in answer)
    return secretsOf({ ...answer, refreshToken: answer.refreshToken ?? refreshToken }, askedAt);
  const lostClient = provider.registered !== undefined && answer.error === "invalid_client";
  if (lostClient) await platform.db.discoveredProvider.deleteMany({ where: { connectionName: name } });
  if (lostClient || ENDED.includes(answer.error)) return forgetLogin(platform, login);
  // A wrong client secret is an admin's to mend, and must not sign every user out.
  const label = inWords("subject.provider", { name });
  throw new Failure("upstream", "login.not_renewed", { label, said: answer.said, unchanged: true });
}

/**
 * Replaces the token of `stale`, unless another replica has. Only the lease's holder asks, since a provider may end
 * the whole grant when a refresh token comes twice. No transaction stays open meanwhile.
 */
export async function renewLogin(
  platform: Platform,
  lines: ProviderLines,
  personal: Personal,
  stale: StoredLogin,
): Promise<Secrets> {
  const { id } = stale;
  const lease = new Lease(platform, `login ${id}`);
  while (!(await lease.take())) await sleep(POLL_MS);
  lease.hold();
  let renewed: Secrets | undefined;
  try {
    const login = await readLogin(platform, personal, { id });
    if (!login) throw needsAuthorization([personal.name]);
    if (JSON.stringify(login.secrets) !== JSON.stringify(stale.secrets)) return login.secrets;
    renewed = await refresh(platform, lines, personal, login);
    return renewed;
  } finally {
    const data = renewed && { sealed: platform.vault.seal(renewed) };
    // This goes on trying while the database is away. A login that was revoked meanwhile stays revoked.
    await lease.release(data && ((tx) => tx.userLogin.updateMany({ where: { id }, data })));
  }
}
