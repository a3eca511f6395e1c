import { z } from "zod";
import type { Platform } from "@/lib/platform/platform";
import { checkInput, Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import type { SessionClaim } from "./find-session-user";
import { countAttempt, countNetworkAttempt, forgetAttempts, refundNetworkAttempt } from "./password-attempts";
import { typedPasswordSchema, verifyPassword } from "./passwords";

export const SESSION_SECONDS = 7 * 24 * 60 * 60;

const WRONG = "That email and password do not match. Check both and try again.";

const credentialsSchema = z.object({ email: plainText(254).toLowerCase(), password: typedPasswordSchema });

export async function openSession({ db, now }: Platform, userId: string): Promise<string> {
  const at = now();
  await db.session.deleteMany({ where: { expiresAt: { lte: at } } });
  await db.user.updateMany({ where: { id: userId }, data: { signedInAt: at } });
  const expiresAt = new Date(at.getTime() + SESSION_SECONDS * 1000);
  return (await db.session.create({ data: { userId, expiresAt } })).id;
}

/** `network` comes from `clientNetwork`. */
export async function signIn(
  platform: Platform,
  credentials: unknown,
  network: string,
): Promise<SessionClaim> {
  const checked = checkInput(credentialsSchema, credentials);
  if (!checked.ok) throw new Refusal(401, WRONG);
  const { email, password } = checked.value;
  await countNetworkAttempt(platform, network);
  await countAttempt(platform, email);
  const user = await platform.db.user.findUnique({ where: { email } });
  const matches = await verifyPassword(password, user?.passwordHash);
  if (!user || !matches) throw new Refusal(401, WRONG);
  await forgetAttempts(platform, email);
  await refundNetworkAttempt(platform, network);
  return { id: user.id, epoch: user.sessionEpoch, session: await openSession(platform, user.id) };
}
