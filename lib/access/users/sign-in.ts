import { z } from "zod";
import type { Platform } from "@/lib/platform/platform";
import { checkInput, Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import type { ProviderGrant } from "./ask-provider";
import type { SessionClaim } from "./find-session-user";
import { countAttempt, countNetworkAttempt, forgetAttempts, refundNetworkAttempt } from "./password-attempts";
import { typedPasswordSchema, verifyPassword } from "./passwords";
import { deleteEndedSessions } from "./sign-out";

export const SESSION_SECONDS = 7 * 24 * 60 * 60;

const credentialsSchema = z.object({ email: plainText(254).toLowerCase(), password: typedPasswordSchema });

/** `grant` is what the sign-on provider gave, where that and no password opens the session. */
export async function openSession(
  platform: Platform,
  userId: string,
  grant?: ProviderGrant,
  groups?: string[],
): Promise<string> {
  const { db, now, vault } = platform;
  const at = now();
  await deleteEndedSessions(platform);
  await db.user.updateMany({ where: { id: userId }, data: { signedInAt: at } });
  const expiresAt = new Date(at.getTime() + SESSION_SECONDS * 1000);
  const proof = grant ? { sealedGrant: vault.seal(grant), askedAt: at, vouchedAt: at } : { byPassword: true };
  return (await db.session.create({ data: { userId, expiresAt, groups, ...proof } })).id;
}

/** `network` comes from `clientNetwork`. */
export async function signIn(
  platform: Platform,
  credentials: unknown,
  network: string,
): Promise<SessionClaim> {
  const checked = checkInput(credentialsSchema, credentials);
  if (!checked.ok) throw new Refusal(401, "sign_in.wrong");
  const { email, password } = checked.value;
  await countNetworkAttempt(platform, network);
  await countAttempt(platform, email);
  const user = await platform.db.user.findUnique({ where: { email } });
  const matches = await verifyPassword(password, user?.passwordHash);
  if (!user || !matches) throw new Refusal(401, "sign_in.wrong");
  await forgetAttempts(platform, email);
  await refundNetworkAttempt(platform, network);
  return { id: user.id, epoch: user.sessionEpoch, session: await openSession(platform, user.id) };
}
