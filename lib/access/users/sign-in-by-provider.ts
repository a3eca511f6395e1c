import { randomBytes } from "node:crypto";
import { z } from "zod";
import { systemActor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import type { Role } from "@/lib/access/permissions";
import type { Platform } from "@/lib/platform/platform";
import { plainText } from "@/lib/platform/text";
import { HOUR_MS } from "@/lib/platform/time-range";
import type { SessionClaim } from "./find-session-user";
import { insertUser } from "./insert-user";
import { hashPassword } from "./passwords";
import { openSession } from "./sign-in";
import { emailSchema } from "./user";

export type ProviderRefusal = "NoEmail" | "UnverifiedEmail" | "NoAccount";

const claimsSchema = z.object({
  email: emailSchema,
  email_verified: z.unknown().optional(),
  name: plainText(100).optional().catch(undefined),
});

async function addUser(
  platform: Platform,
  email: string,
  name: string | undefined,
  role: Role,
): Promise<void> {
  // Nobody knows this password, until an admin sets another.
  const passwordHash = await hashPassword(randomBytes(32).toString("base64url"));
  await commitChange(platform, systemActor("single sign-on"), "access", async (change) => {
    const { user } = change.tx;
    // A first user who is no admin would end the set-up link, and leave nobody to run things.
    if ((await user.count()) > 0 && !(await user.findUnique({ where: { email } })))
      await insertUser(change, { email, name, role, passwordHash });
  });
}

/** Opens a session for whom the OIDC provider vouches. `claims` come from a token that has been verified. */
export async function signInByProvider(
  platform: Platform,
  claims: unknown,
  tokens: { access_token?: string; refresh_token?: string },
): Promise<SessionClaim | ProviderRefusal> {
  const { db, config } = platform;
  const { email, email_verified, name } = claimsSchema.safeParse(claims).data ?? {};
  if (!email) return "NoEmail";
  // At many providers anyone can type in an admin's address.
  if (String(email_verified ?? config.oidc?.trustEmail) !== "true") return "UnverifiedEmail";
  const role = config.oidc?.newUserRole;
  if (role && !(await db.user.findUnique({ where: { email } }))) await addUser(platform, email, name, role);
  const user = await db.user.findUnique({ where: { email } });
  const until = platform.now().getTime() + HOUR_MS;
  const grant = tokens.refresh_token
    ? { refreshToken: tokens.refresh_token, until }
    : { accessToken: tokens.access_token, until };
  return user
    ? { id: user.id, epoch: user.sessionEpoch, session: await openSession(platform, user.id, grant) }
    : "NoAccount";
}
