import { rolesThrough } from "@/lib/access/agents/open-to";
import { type Caller, callerFor } from "@/lib/access/caller";
import { signedInId } from "@/lib/access/header-text";
import { standingOf } from "@/lib/access/users/session-standing";
import type { SignInServices } from "./consent-request";
import { endSignIn } from "./end-sign-ins";
import { withParties } from "./sign-in";

/**
 * The person of a sign-in, with the roles that they have now. It is `unvouched` while their provider cannot be
 * asked, and may then come back.
 */
export async function signedInCaller(
  services: SignInServices,
  id: string,
): Promise<Caller | "ended" | "unvouched"> {
  const { db, keyring, now } = services;
  const row = await db.clientSignIn.findFirst({
    where: { id, expiresAt: { gt: now() } },
    include: withParties,
  });
  if (!row) return "ended";
  const session = await standingOf(services, row.session);
  if (typeof session === "string") return session;
  const { name } = row.agent;
  const { email } = session.user;
  const rolesNow = (): string[] | undefined =>
    rolesThrough(keyring.userRules(name).openTo, email, session.groups);
  // Another replica may have opened the agent a moment ago.
  if (!rolesNow()) await services.changes.sync();
  const [agent, roles] = [keyring.agent(name), rolesNow()];
  if (agent?.id !== row.agentId || !roles) {
    await endSignIn(services, id, "agent closed");
    return "ended";
  }
  return {
    ...callerFor(agent, { userId: signedInId(email), roles }),
    accountId: session.userId,
    signInId: id,
  };
}
