import type { Platform } from "@/lib/platform/platform";
import { systemActor } from "./actor";
import { commitChange } from "./commit-change";
import { newCredential } from "./credentials";
import { insertUser } from "./users/insert-user";
import { hashPassword, MIN_PASSWORD_LENGTH } from "./users/passwords";
import { dropSetupLinks, storeSetupLink } from "./users/setup-links";

async function adminFromEnvironment({
  config,
  log,
}: Platform): Promise<{ email: string; passwordHash: string } | undefined> {
  const email = config.adminEmail?.trim().toLowerCase();
  const password = config.adminPassword;
  if (!email || !password) return undefined;
  if (password.length < MIN_PASSWORD_LENGTH) {
    log.warn(
      `SKILLYARD_ADMIN_PASSWORD has under ${MIN_PASSWORD_LENGTH} characters. Change it under Your account.`,
    );
  }
  return { email, passwordHash: await hashPassword(password) };
}

/** While there are no users, makes the admin named in the environment, or else a one-time link to do so. */
export async function ensureFirstAdmin(platform: Platform): Promise<{ setupPath?: string }> {
  if ((await platform.db.user.count()) > 0) return {};
  const admin = await adminFromEnvironment(platform);
  return commitChange(platform, systemActor("start-up"), "access", async (change) => {
    // Another replica may have started at the same moment.
    if ((await change.tx.user.count()) > 0) return {};
    if (admin) {
      await insertUser(change, { ...admin, role: "admin" });
      await dropSetupLinks(change.tx);
      return {};
    }
    const { secret } = newCredential("setup");
    await storeSetupLink(change.tx, secret, change.at);
    return { setupPath: `/setup?token=${secret}` };
  });
}
