import { validate } from "uuid";
import { z } from "zod";
import { TRANSACTION_LIMITS, writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Prisma } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import type { Holder } from "./holder";
import { loginOf, loginSchema, ownedBy, withAgent } from "./list-logins";
import { OauthClient } from "./oauth-client";
import { chargeHolder } from "./rate-limits";
import { auditedAs, type LoginRow, type Secrets } from "./stored-login";

export const revokedSchema = loginSchema.extend({
  revoked_at_provider: z.boolean().describe("Otherwise Skillyard has only deleted its copy."),
});

export type Revoked = z.output<typeof revokedSchema>;

async function tellProvider({ connections, vault }: ConnectorServices, row: LoginRow): Promise<boolean> {
  const personal = connections.personal(row.connectionName);
  const { provider, refreshToken, accessToken = "" } = vault.open<Secrets>(row.sealed) ?? {};
  if (!provider || personal?.basis !== row.basis || personal.auth.type !== "oauth_user") return false;
  const client = new OauthClient(connections.logins.lines, personal.name, personal.auth, provider);
  return client.revoke(refreshToken ?? accessToken);
}

/** It is gone here first, so that a provider which is away cannot keep it alive. */
async function revoke(
  services: ConnectorServices,
  by: { kind: string; name: string },
  id: string,
  among: Prisma.UserLoginWhereInput,
): Promise<Revoked> {
  const row = await services.db.$transaction(async (tx) => {
    const where = { ...among, id };
    const found = validate(id) && (await tx.userLogin.findFirst({ where, include: withAgent }));
    if (!found || (await tx.userLogin.deleteMany({ where })).count === 0)
      throw new Refusal(404, "login.not_found");
    const { connection: subject, agent, user_id: user, kind, scopes } = loginOf(found);
    const before = { agent, user, kind, scopes };
    await writeAudit(tx, by, services.now(), [{ action: "connection.login_revoked", subject, before }]);
    return found;
  }, TRANSACTION_LIMITS);
  return { ...loginOf(row), revoked_at_provider: await tellProvider(services, row) };
}

export async function revokeOwnLogin(
  services: ConnectorServices,
  holder: Holder,
  id: string,
): Promise<Revoked> {
  await chargeHolder(services, holder);
  return revoke(services, auditedAs(holder), id, ownedBy(holder));
}

export const revokeLogin = verb({
  access: "connections:manage",
  input: z.object({ name: nameSchema, id: z.string().max(100) }),
  run: (services: ConnectorServices, actor, { name, id }): Promise<Revoked> =>
    revoke(services, actor, id, { connectionName: name }),
});
