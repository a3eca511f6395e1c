import { setTimeout as sleep } from "node:timers/promises";
import type { Prisma } from "@/lib/platform/database/db";
import { messageOf } from "@/lib/platform/failure";
import type { Platform } from "@/lib/platform/platform";
import { applyGroups, groupsInUse } from "./apply-groups";
import { ASK_MS, askProvider, type ProviderGrant } from "./ask-provider";

const ASK_EVERY_MS = 60_000;
/** How long a session outlasts the provider's last word, as while the provider is down. */
const UNVOUCHED_MS = 15 * 60_000;
const LOOK_MS = 100;

type SessionRow = Prisma.SessionGetPayload<{ include: { user: true } }>;

async function askAgain(platform: Platform, session: SessionRow): Promise<void> {
  const { db, config, vault, now, log } = platform;
  const { id, askedAt, sealedGrant } = session;
  const at = now();
  // Only one request asks, since a refresh token that is used twice may be revoked.
  const { count } = await db.session.updateMany({ where: { id, askedAt }, data: { askedAt: at } });
  if (count === 0) return;
  const grant = sealedGrant ? vault.open<ProviderGrant>(sealedGrant) : undefined;
  const inUse = await groupsInUse(platform);
  const answer = await (config.oidc && grant
    ? askProvider(config.oidc, grant, at, inUse.size > 0)
    : Promise.resolve("refused" as const)
  ).catch((error: unknown) =>
    log.warn(`The sign-on provider cannot vouch for a session. ${messageOf(error)}`),
  );
  if (answer === "refused") await db.session.deleteMany({ where: { id } });
  if (answer === "refused" || !answer) return;
  const { groups } = answer;
  // The new refresh token is kept first, since the old one is spent whatever follows.
  await db.session.updateMany({ where: { id }, data: { sealedGrant: vault.seal(answer.grant) } });
  if (groups === "unread") return log.warn("The sign-on provider cannot give a person's groups.");
  if (groups) await applyGroups(platform, session.userId, groups);
  // Groups that the provider will not repeat give their rights only for a while. A new sign-in reads them again.
  else if (at.getTime() >= answer.grant.until && session.groups.some((group) => inUse.has(group)))
    await db.session.deleteMany({ where: { id } });
  await db.session.updateMany({ where: { id }, data: { vouchedAt: at, groups } });
}

/**
 * The session as it stands, if a password opened it or the sign-on provider has lately accepted its person. The
 * provider is asked at most once a minute. An `unvouched` session goes on once the provider answers again.
 */
export async function standingOf(
  platform: Platform,
  session: SessionRow,
): Promise<SessionRow | "ended" | "unvouched"> {
  // A session that is marked neither way is older than the marks, and may have come from the provider.
  if (session.byPassword || !(platform.config.oidc ?? session.sealedGrant)) return session;
  const ageOf = (at: Date | null): number => platform.now().getTime() - (at?.getTime() ?? 0);
  if (ageOf(session.vouchedAt) < ASK_EVERY_MS) return session;
  if (ageOf(session.askedAt) >= ASK_EVERY_MS) await askAgain(platform, session);
  // After an idle spell, a page's other requests wait for the one that asks.
  for (;;) {
    const row = await platform.db.session.findUnique({ where: { id: session.id }, include: { user: true } });
    if (!row) return "ended";
    if (ageOf(row.vouchedAt) < UNVOUCHED_MS) return row;
    if (Math.abs(ageOf(row.askedAt)) > ASK_MS) return "unvouched";
    await sleep(LOOK_MS);
  }
}
