import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { rolesThrough } from "@/lib/access/agents/open-to";
import type { Keyring } from "@/lib/access/keyring";
import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import type { WayBack } from "./redirect-address";

export type SignInServices = Platform & { keyring: Keyring };

/** An authorization request that has passed its checks. `agent` is the one that its resource names, if any. */
export type Asked = WayBack & { challenge: string; resource: string; agent?: string };

type ConsentRequest = Asked & { client: { id: string; name: string } };

export async function requireRequest(
  { vault, now }: Platform,
  tx: Transaction,
  id: string,
): Promise<ConsentRequest> {
  const row = z.uuid().safeParse(id).success
    ? await tx.consentRequest.findFirst({
        where: { id, expiresAt: { gt: now() } },
        include: { client: true },
      })
    : null;
  const asked = row && vault.open<Asked>(row.sealed);
  if (!asked) throw new Refusal(404, "consent.over");
  return { ...asked, client: row.client };
}

/** The agents that the actor may choose for a request, by the session that they are in. */
export async function agentsOpenTo(
  keyring: Keyring,
  tx: Transaction,
  actor: Actor,
  { agent: only }: Asked,
): Promise<{ sessionId: string; agents: { id: string; name: string; roles: string[] }[] }> {
  if (!actor.session) throw new Refusal(403, "consent.needs_person");
  const session = await tx.session.findFirst({ where: { id: actor.session, userId: actor.id } });
  if (!session) throw new Refusal(401, "session.signed_out");
  const agents = (only ? [only] : keyring.agentNames()).flatMap((name) => {
    const agent = keyring.agent(name);
    const roles = rolesThrough(keyring.userRules(name).openTo, actor.name, session.groups);
    return agent && roles
      ? { id: agent.id, name, roles: roles.filter((role) => agent.roles.includes(role)) }
      : [];
  });
  return { sessionId: session.id, agents };
}
