import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { signedInAs } from "@/lib/access/caller";
import { isMember, isOpenTo } from "@/lib/access/teams/membership";
import { demandScope } from "@/lib/access/teams/scope";
import { demand, verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import { nameSchema } from "@/lib/platform/text";
import { agentCaller } from "@/lib/routing/agent-caller";
import { completeAuthorization } from "./complete-authorization";
import type { Holder } from "./holder";
import { type Login, loginsOf } from "./list-logins";
import type { LoginLink } from "./login-link";
import type { Personal } from "./personal";
import { requireUsableBy, requireUsedBy } from "./personal-connections";
import { type Revoked, revokeOwnLogin } from "./revoke-login";
import { startAuthorization } from "./start-authorization";
import { personalKeySchema, storeKey } from "./store-key";

/** What a person does about their own logins, in the pages of a Skillyard that has signed them in itself. */
const OWN = { access: "account:edit", scope: "own" } as const;

const placeSchema = z.object({
  connection: nameSchema,
  agent: nameSchema.optional().describe("Left out, the login is for the console's own tries and imports."),
});

function self(actor: Actor): Holder {
  return { agent: null, userId: actor.name, ...signedInAs(actor) };
}

/** A person may use an agent from an MCP client that they have signed in to, or in the playground. */
async function placeOf(
  services: ConnectorServices,
  actor: Actor,
  { connection, agent }: z.output<typeof placeSchema>,
): Promise<[Personal, Holder]> {
  const where = { agent: { name: agent }, session: { userId: actor.id }, expiresAt: { gt: services.now() } };
  if (agent && actor.kind === "user" && (await services.db.clientSignIn.count({ where })) > 0) {
    const caller = agentCaller(services.keyring, agent, "all");
    return [
      requireUsedBy(services, caller, connection),
      { ...self(actor), agent: { id: caller.agent.id, name: agent } },
    ];
  }
  demand(actor, "skills:run");
  if (!agent) return [await requireUsableBy(services, actor, connection), self(actor)];
  await demandScope(services.db, actor, { agent: "agent" }, { agent });
  // The playground also runs drafts, whose connections no published skill may name yet.
  const caller = agentCaller(services.keyring, agent, "all");
  const known = services.connections.find(connection);
  const isOpen = known && (isMember(actor, known.team) || isOpenTo(known, caller.agent.team));
  const personal =
    (isOpen && services.connections.personal(connection)) || requireUsedBy(services, caller, connection);
  return [personal, { ...self(actor), agent: { id: caller.agent.id, name: agent } }];
}

export const startMyLogin = verb({
  ...OWN,
  input: placeSchema,
  run: async (services: ConnectorServices, actor, place): Promise<LoginLink> =>
    startAuthorization(services, ...(await placeOf(services, actor, place))),
});

export const storeMyKey = verb({
  ...OWN,
  input: placeSchema.extend({ key: personalKeySchema }),
  run: async (services: ConnectorServices, actor, { key, ...place }): Promise<Login> =>
    storeKey(services, ...(await placeOf(services, actor, place)), key),
});

export const completeMyLogin = verb({
  ...OWN,
  input: z.object({ id: z.string().max(200) }),
  run: (services: ConnectorServices, actor, { id }): Promise<Login> =>
    completeAuthorization(services, self(actor), id),
});

export const listMyLogins = verb({
  ...OWN,
  input: z.object({}),
  run: async (services: ConnectorServices, actor): Promise<{ items: Login[] }> => ({
    items: await loginsOf(services, self(actor)),
  }),
});

export const revokeMyLogin = verb({
  ...OWN,
  input: z.object({ id: z.string().max(100) }),
  run: (services: ConnectorServices, actor, { id }): Promise<Revoked> =>
    revokeOwnLogin(services, self(actor), id),
});
