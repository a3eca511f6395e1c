import type { Platform } from "@/lib/platform/platform";
import { isVouchedFor } from "./is-vouched-for";
import { type User, userOf } from "./user";

/** All that a cookie holds. The name and the role are read afresh each time. */
export type SessionClaim = { id: string; epoch: number; session: string };

/** Undefined once the session is over, the user is removed here or at their provider, or their password has changed. */
export async function findSessionUser(
  platform: Platform,
  { id, epoch, session }: SessionClaim,
): Promise<User | undefined> {
  const row = await platform.db.session.findFirst({
    where: { id: session, expiresAt: { gt: platform.now() }, user: { id, sessionEpoch: epoch } },
    include: { user: true },
  });
  if (!row) return undefined;
  // A session that is marked neither way is older than the marks, and may have come from the provider.
  const needsProvider = !row.byPassword && Boolean(platform.config.oidc ?? row.sealedGrant);
  return !needsProvider || (await isVouchedFor(platform, row)) ? userOf(row.user) : undefined;
}
