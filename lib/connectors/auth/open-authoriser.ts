import { Agent } from "undici";
import { NO_CLIENT_TIMEOUTS } from "@/lib/connectors/http/exchange";
import { HIDDEN } from "@/lib/connectors/kinds";
import { needsAuthorization } from "@/lib/connectors/logins/needs-authorization";
import { type Scrub, scrubberFor } from "@/lib/platform/scrub";
import type { Authoriser } from "./authoriser";
import { type ClientAuth, requestToken } from "./request-token";
import { type Auth, basicCredentials, type ClientCredentials, isPersonalAuth } from "./settings";
import { TokenCache } from "./token-cache";

/** A replaced token may still be valid, and a slow answer may still repeat it. */
const REMEMBERED_TOKENS = 20;

/** `secrets` is what the connection's kind lists, `authSecrets` included. `resource` is whom a token is for (RFC 8707). */
type Context = { name: string; secrets: string[]; now: () => Date; resource?: string };

function withTokens(auth: ClientCredentials, { name, secrets, now, resource }: Context): Authoriser {
  const dispatcher = new Agent(NO_CLIENT_TIMEOUTS);
  let ways: ClientAuth[] = auth.client_auth ? [auth.client_auth] : ["basic", "body"];
  let tokens: string[] = [];
  let scrubKnown = scrubberFor(secrets, HIDDEN);
  const scrub: Scrub = (value) => scrubKnown(value);

  const cache = new TokenCache(async (signal) => {
    const grant = await requestToken(auth, ways, { name, dispatcher, signal, scrub, resource });
    ways = [...new Set([grant.clientAuth, ...ways])];
    tokens = [...new Set([grant.token, ...tokens])].slice(0, REMEMBERED_TOKENS);
    scrubKnown = scrubberFor([...secrets, ...tokens], HIDDEN);
    return grant;
  }, now);

  return {
    send: async (signal, attempt, verdictOf) => {
      const token = await cache.get(signal);
      const answer = await attempt({ authorization: `Bearer ${token}` });
      if (!verdictOf(answer).isRefused) return answer;
      cache.forget(token);
      return attempt({ authorization: `Bearer ${await cache.get(signal)}` });
    },
    scrub,
    close: () => dispatcher.close(),
  };
}

/** Logs a connection's requests in. It reaches out only when the first one is sent. */
export function openAuthoriser(auth: Auth | undefined, context: Context): Authoriser {
  if (auth?.type === "oauth_client_credentials") return withTokens(auth, context);
  const headers: Record<string, string> =
    auth?.type === "basic" ? { authorization: `Basic ${basicCredentials(auth)}` } : {};
  return {
    // Only the client that is opened for one user has their login.
    send: (_signal, attempt) =>
      isPersonalAuth(auth) ? Promise.reject(needsAuthorization([context.name])) : attempt(headers),
    scrub: scrubberFor(context.secrets, HIDDEN),
    close: async () => {},
  };
}
