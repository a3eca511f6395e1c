import { v7 as uuid } from "uuid";
import { hashCredential } from "@/lib/access/credentials";
import type { UserOauth } from "@/lib/connectors/auth/settings";
import type { ConnectorServices } from "@/lib/connectors/services";
import { consoleOrigin } from "@/lib/platform/console-origin";
import { Failure } from "@/lib/platform/failure";
import { Refusal } from "@/lib/platform/refusal";
import { type Holder, holderKey } from "./holder";
import type { LoginLink } from "./login-link";
import { OauthClient } from "./oauth-client";
import { LINK_MS, type Pending } from "./pending";
import type { Personal } from "./personal";
import { type Provider, redirectUriOf } from "./provider";
import { chargeHolder } from "./rate-limits";
import { readLogin } from "./stored-login";

/** The page that knows who is in front of the browser: Skillyard's own, or the agent's. A token has none. */
export function returnPageOf({ config, keyring }: ConnectorServices, holder: Holder): URL | undefined {
  if (holder.accountId) return new URL(`${consoleOrigin(config)}/logins`);
  if (holder.tokenId || !holder.agent) return undefined;
  const { id, name } = holder.agent;
  const agent = keyring.agent(name);
  if (agent?.id !== id || !agent.returnUrl) throw new Refusal(409, "login.no_return_url", { agent: name });
  return new URL(agent.returnUrl);
}

/** Adds to an address without rewriting the query that it has. */
export function withParams(page: URL, params: Record<string, string>): string {
  return `${page.href}${page.search ? "&" : page.href.endsWith("?") ? "" : "?"}${new URLSearchParams(params)}`;
}

/** A step-up keeps what the user had, or the tools that worked would stop. */
async function scopesFor(
  services: ConnectorServices,
  personal: Personal,
  holder: string,
  provider: Provider,
): Promise<string[]> {
  const login = await readLogin(services, personal, { holder });
  const own = (personal.auth as UserOauth).scopes ?? provider.defaultScopes ?? [];
  const stepsUp = login && login.wantedScopes.length > 0;
  return [...new Set([...own, ...(stepsUp ? [...login.scopes, ...login.wantedScopes] : [])])];
}

/** The link at which a user gives a connection their login. Calls in a row get the same one. */
export async function startAuthorization(
  services: ConnectorServices,
  personal: Personal,
  holder: Holder,
): Promise<LoginLink> {
  const { db, vault, now, config, connections } = services;
  const { name: connection, auth, basis } = personal;
  const page = returnPageOf(services, holder);
  if (auth.type === "user_key") {
    if (!page) throw new Refusal(409, "login.store_key", { name: connection });
    const agent = holder.accountId && holder.agent?.name;
    return { connection, url: withParams(page, { personal_key: connection, ...(agent && { agent }) }) };
  }
  await chargeHolder(services, holder);
  const provider = await connections.logins.providerOf(personal, auth).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    throw new Refusal(502, { code: error.code, message: error.message });
  });
  const where = { holder: holderKey(holder), connectionName: connection };
  const scopes = await scopesFor(services, personal, where.holder, provider);
  const redirectUri = redirectUriOf(config, connection);
  const terms = { holder, basis, provider, scopes, redirectUri };

  const expiresAt = new Date(now().getTime() + LINK_MS);
  const latest = await db.pendingAuthorization.findFirst({
    where: {
      ...where,
      stateHash: { not: null },
      expiresAt: { gt: new Date(expiresAt.getTime() - LINK_MS / 3) },
    },
    orderBy: { id: "desc" },
  });
  const earlier = latest && vault.open<Pending>(latest.sealed);
  if (earlier && JSON.stringify(earlier) === JSON.stringify({ ...earlier, ...terms }))
    return { connection, url: earlier.url, expires_at: latest.expiresAt.toISOString() };

  const client = new OauthClient(connections.logins.lines, connection, auth, provider);
  const { url, state, verifier } = await client.link(redirectUri, scopes);
  const sealed = vault.seal({ ...terms, url, verifier } satisfies Pending);
  await db.pendingAuthorization.create({
    data: { ...where, id: uuid(), stateHash: hashCredential(state), sealed, expiresAt },
  });
  return { connection, url, expires_at: expiresAt.toISOString() };
}
