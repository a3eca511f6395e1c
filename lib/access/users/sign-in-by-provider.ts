import { randomBytes } from "node:crypto";
import { z } from "zod";
import { systemActor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import type { Role } from "@/lib/access/permissions";
import type { OidcConfig } from "@/lib/platform/config";
import type { Platform } from "@/lib/platform/platform";
import { plainText } from "@/lib/platform/text";
import { HOUR_MS } from "@/lib/platform/time-range";
import { applyGroups, groupsInUse } from "./apply-groups";
import { discover } from "./ask-provider";
import type { SessionClaim } from "./find-session-user";
import { insertUser } from "./insert-user";
import { hashPassword } from "./passwords";
import { groupsIn, type ProviderTokens, readGroups } from "./read-groups";
import { roleByGroups } from "./role-by-groups";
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

/** Undefined if they cannot be read now. They are asked for again within a minute. */
async function groupsAtSignIn(
  platform: Platform,
  claims: unknown,
  tokens: ProviderTokens,
): Promise<string[] | undefined> {
  const { oidc } = platform.config;
  if (!oidc) return undefined;
  const given = groupsIn(claims, oidc);
  if (given || (await groupsInUse(platform)).size === 0) return given;
  const groups = await readGroups(oidc, tokens, async () => (await discover(oidc)).userinfo_endpoint);
  return groups === "unread" ? undefined : (groups ?? []);
}

/** Undefined for someone who gets no account. */
function firstRole(oidc: OidcConfig, groups: string[]): Role | undefined {
  const { newUserRole } = oidc;
  const role = roleByGroups(oidc, newUserRole ?? "none", groups);
  return newUserRole || role !== "none" ? role : undefined;
}

/** Opens a session for whom the OIDC provider vouches. `claims` come from a token that has been verified. */
export async function signInByProvider(
  platform: Platform,
  claims: unknown,
  tokens: ProviderTokens & { refresh_token?: string },
): Promise<SessionClaim | ProviderRefusal> {
  const { db, config } = platform;
  const { email, email_verified, name } = claimsSchema.safeParse(claims).data ?? {};
  if (!email) return "NoEmail";
  // At many providers anyone can type in an admin's address.
  if (String(email_verified ?? config.oidc?.trustEmail) !== "true") return "UnverifiedEmail";
  const groups = await groupsAtSignIn(platform, claims, tokens);
  const role = config.oidc && firstRole(config.oidc, groups ?? []);
  if (role && !(await db.user.findUnique({ where: { email } }))) await addUser(platform, email, name, role);
  const user = await db.user.findUnique({ where: { email } });
  if (user && groups) await applyGroups(platform, user.id, groups);
  const until = platform.now().getTime() + HOUR_MS;
  const grant = tokens.refresh_token
    ? { refreshToken: tokens.refresh_token, until }
    : { accessToken: tokens.access_token, until };
  return user
    ? { id: user.id, epoch: user.sessionEpoch, session: await openSession(platform, user.id, grant, groups) }
    : "NoAccount";
}
