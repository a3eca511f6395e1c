import { v7 as uuid, validate } from "uuid";
import { writeAudit } from "@/lib/access/commit-change";
import { headerText } from "@/lib/access/header-text";
import type { Prisma, Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { type Holder, holderKey } from "./holder";
import type { Issued } from "./oauth-client";
import { asPersonal, type Personal } from "./personal";
import type { Provider } from "./provider";

const RENEW_EARLY_SECONDS = 60;

/** What is encrypted. A personal key is an `accessToken` alone. */
export type Secrets = {
  accessToken: string;
  refreshToken?: string;
  renewAt?: number;
  expiresAt?: number;
  provider?: Provider;
};

export type LoginRow = Prisma.UserLoginGetPayload<object>;
export type StoredLogin = LoginRow & { secrets: Secrets };

export function secretsOf({ lifeSeconds, ...issued }: Issued, askedAt: Date): Secrets {
  if (lifeSeconds === undefined) return issued;
  const expiresAt = askedAt.getTime() + lifeSeconds * 1_000;
  return {
    ...issued,
    expiresAt,
    renewAt: expiresAt - Math.min(RENEW_EARLY_SECONDS, lifeSeconds / 2) * 1_000,
  };
}

/** It is read for each request, so that a revocation holds on every replica at once. */
export async function readLogin(
  { db, vault }: Platform,
  { name, basis }: Personal,
  whose: { holder: string } | { id: string },
): Promise<StoredLogin | undefined> {
  const row = await db.userLogin.findFirst({ where: { ...whose, connectionName: name, basis } });
  const secrets = row && vault.open<Secrets>(row.sealed);
  return row && secrets ? { ...row, secrets } : undefined;
}

/** Takes the place of the holder's earlier login, under a new id, so that nothing of the old one carries over. */
export async function keepLogin(
  { vault, now }: Platform,
  tx: Transaction,
  { name, basis }: Pick<Personal, "name" | "basis">,
  holder: Holder,
  { secrets, scopes }: { secrets: Secrets; scopes: string[] },
): Promise<string> {
  // The lock orders this against a change of the connection, and against the holder's other sign-ins.
  const [connection] = await tx.$queryRaw<{ sealed: string }[]>`
    SELECT sealed FROM connections WHERE name = ${name} FOR NO KEY UPDATE`;
  if (!connection || asPersonal(name, vault.open(connection.sealed))?.basis !== basis)
    throw new Refusal(409, "login.connection_changed", { name });
  const { agent, accountId, tokenId, userId } = holder;
  const where = { holder: holderKey(holder), connectionName: name };
  const [id, at, kind] = [uuid(), now(), secrets.provider ? "oauth" : "key"];
  await tx.userLogin.deleteMany({ where });
  await tx.pendingAuthorization.deleteMany({ where });
  await tx.userLogin.create({
    data: {
      ...where,
      id,
      agentId: agent?.id,
      accountId,
      // The token from the environment has no row.
      tokenId: tokenId && validate(tokenId) ? tokenId : undefined,
      userId,
      basis,
      kind,
      scopes,
      sealed: vault.seal(secrets),
      createdAt: at,
    },
  });
  const after = { agent: agent?.name ?? null, user: headerText(userId), kind, scopes };
  await writeAudit(tx, auditedAs(holder), at, [{ action: "connection.login_added", subject: name, after }]);
  return id;
}

export function auditedAs({ agent, userId, accountId, tokenId }: Holder): { kind: string; name: string } {
  if (agent && !accountId && !tokenId) return { kind: "agent", name: agent.name };
  return { kind: accountId ? "user" : "token", name: headerText(userId) };
}

/** For a save: a user agreed to one address and one client, and to no other. Gives how many logins ended. */
export async function endOutdatedLogins(
  tx: Transaction,
  connectionName: string,
  personal: Personal | undefined,
): Promise<number> {
  await tx.discoveredProvider.deleteMany({ where: { connectionName } });
  const where = { connectionName, basis: { not: personal?.basis ?? "" } };
  return (await tx.userLogin.deleteMany({ where })).count;
}
