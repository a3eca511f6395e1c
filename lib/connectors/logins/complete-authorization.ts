import { TRANSACTION_LIMITS } from "@/lib/access/commit-change";
import { hashCredential } from "@/lib/access/credentials";
import type { ConnectorServices } from "@/lib/connectors/services";
import { Failure } from "@/lib/platform/failure";
import { Refusal } from "@/lib/platform/refusal";
import { type Holder, holderKey } from "./holder";
import { type Login, showLogin } from "./list-logins";
import { OauthClient } from "./oauth-client";
import type { Pending } from "./pending";
import { chargeHolder } from "./rate-limits";
import { keepLogin, secretsOf } from "./stored-login";

/** In the console a person stands for themselves through every agent. An agent's key stands for that agent alone. */
function isTheirs(started: Holder, finisher: Holder): boolean {
  return holderKey(started) === holderKey({ ...finisher, agent: finisher.agent ?? started.agent });
}

async function redeem(services: ConnectorServices, name: string, pending: Pending): Promise<string> {
  const { db, connections, now } = services;
  const { holder, basis, provider, scopes, redirectUri, verifier, answer } = pending;
  if (!answer || "error" in answer) throw new Refusal(409, "login.declined", { name, error: answer?.error });
  const personal = connections.personal(name);
  if (personal?.basis !== basis || personal.auth.type !== "oauth_user")
    throw new Refusal(409, "login.connection_changed", { name });
  const askedAt = now();
  const issued = await new OauthClient(connections.logins.lines, name, personal.auth, provider)
    .redeem(redirectUri, answer.code, verifier)
    .catch((error: unknown) => {
      throw error instanceof Failure ? new Refusal(502, "login.not_redeemed", { why: error }) : error;
    });
  if ("error" in issued) {
    if (provider.registered && issued.error === "invalid_client")
      await db.discoveredProvider.deleteMany({ where: { connectionName: name } });
    throw new Refusal(400, "login.bad_code", { name, said: issued.said, redirectUri });
  }
  const login = { secrets: secretsOf(issued, askedAt), scopes };
  return db.$transaction((tx) => keepLogin(services, tx, personal, holder, login), TRANSACTION_LIMITS);
}

/** `finisher` is whoever the browser that came back belongs to. Any attempt uses the id up, a wrong user's too. */
export async function completeAuthorization(
  services: ConnectorServices,
  finisher: Holder,
  id: string,
): Promise<Login> {
  const { db, vault, now } = services;
  await chargeHolder(services, finisher);
  const where = { receiptHash: hashCredential(id) };
  const row = await db.pendingAuthorization.findUnique({ where });
  const pending = row && vault.open<Pending>(row.sealed);
  const isOtherAgents = finisher.agent && finisher.agent.id !== pending?.holder.agent?.id;
  if (!row || !pending || isOtherAgents || (await db.pendingAuthorization.deleteMany({ where })).count === 0)
    throw new Refusal(404, "login.no_authorization");
  if (!isTheirs(pending.holder, finisher)) throw new Refusal(403, "login.other_user");
  if (row.expiresAt <= now()) throw new Refusal(409, "login.link_expired");
  return showLogin(services, await redeem(services, row.connectionName, pending));
}
