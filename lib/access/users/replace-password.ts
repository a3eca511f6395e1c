import type { Actor } from "@/lib/access/actor";
import { endSignIns } from "@/lib/access/clients/end-sign-ins";
import { type AuditEntry, commitChange } from "@/lib/access/commit-change";
import type { Platform } from "@/lib/platform/platform";
import { forgetAttempts } from "./password-attempts";
import { hashPassword } from "./passwords";
import { requireUser } from "./require-user";
import { type User, userOf } from "./user";

/** Ends all of the user's sessions and their clients' sign-ins, and lets them try to sign in again at once. */
export async function replacePassword(
  platform: Platform,
  actor: Actor,
  { id, password, action }: { id: string; password: string; action: AuditEntry["action"] },
): Promise<User> {
  const passwordHash = await hashPassword(password);
  const user = await commitChange(platform, actor, "access", async (change) => {
    const { tx, audit } = change;
    audit({ action, subject: (await requireUser(tx, id)).email });
    await endSignIns(change, { session: { userId: id } }, "new password");
    await tx.session.deleteMany({ where: { userId: id } });
    return tx.user.update({ where: { id }, data: { passwordHash, sessionEpoch: { increment: 1 } } });
  });
  await forgetAttempts(platform, user.email);
  return userOf(user);
}
