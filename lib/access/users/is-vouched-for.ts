import { setTimeout as sleep } from "node:timers/promises";
import type { Prisma } from "@/lib/platform/database/db";
import { messageOf } from "@/lib/platform/failure";
import type { Platform } from "@/lib/platform/platform";
import { ASK_MS, askProvider, type ProviderGrant } from "./ask-provider";

const ASK_EVERY_MS = 60_000;
/** How long a session outlasts the provider's last word, as while the provider is down. */
const UNVOUCHED_MS = 15 * 60_000;
const LOOK_MS = 100;

type SessionRow = Prisma.SessionGetPayload<object>;

async function askAgain(platform: Platform, { id, askedAt, sealedGrant }: SessionRow): Promise<void> {
  const { db, config, vault, now, log } = platform;
  const at = now();
  // Only one request asks, since a refresh token that is used twice may be revoked.
  const { count } = await db.session.updateMany({ where: { id, askedAt }, data: { askedAt: at } });
  if (count === 0) return;
  const grant = sealedGrant ? vault.open<ProviderGrant>(sealedGrant) : undefined;
  const answer = await (config.oidc && grant
    ? askProvider(config.oidc, grant, at)
    : Promise.resolve("refused")
  ).catch((error: unknown) =>
    log.warn(`The sign-on provider cannot vouch for a session. ${messageOf(error)}`),
  );
  if (answer === "refused") await db.session.deleteMany({ where: { id } });
  else if (answer)
    await db.session.updateMany({ where: { id }, data: { sealedGrant: vault.seal(answer), vouchedAt: at } });
}

/** Whether the sign-on provider has lately accepted the session's person. It is asked at most once a minute. */
export async function isVouchedFor(platform: Platform, session: SessionRow): Promise<boolean> {
  const ageOf = (at: Date | null): number => platform.now().getTime() - (at?.getTime() ?? 0);
  if (ageOf(session.vouchedAt) < ASK_EVERY_MS) return true;
  if (ageOf(session.askedAt) >= ASK_EVERY_MS) await askAgain(platform, session);
  // After an idle spell, a page's other requests wait for the one that asks.
  for (;;) {
    const row = await platform.db.session.findUnique({ where: { id: session.id } });
    if (!row) return false;
    if (ageOf(row.vouchedAt) < UNVOUCHED_MS) return true;
    if (Math.abs(ageOf(row.askedAt)) > ASK_MS) return false;
    await sleep(LOOK_MS);
  }
}
