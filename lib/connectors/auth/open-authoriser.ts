import { Agent } from "undici";
import { NO_CLIENT_TIMEOUTS } from "@/lib/connectors/http/exchange";
import { HIDDEN } from "@/lib/connectors/kinds";
import { type Scrub, scrubberFor } from "@/lib/platform/scrub";
import { type ClientAuth, requestToken } from "./request-token";
import { type Auth, basicCredentials, type ClientCredentials } from "./settings";
import { TokenCache } from "./token-cache";

/** A replaced token may still be valid, and a slow answer may still repeat it. */
const REMEMBERED_TOKENS = 20;

export type Authoriser = {
  /**
   * Runs `attempt` with the login's header. If `isRefused` says that the answer is a 401, and the login is a
   * token, it runs once more with a new one. Rejects with a Failure when no token can be had.
   */
  send: <Answer>(
    signal: AbortSignal,
    attempt: (headers: { authorization?: string }) => Promise<Answer>,
    isRefused: (answer: Answer) => boolean,
  ) => Promise<Answer>;
  /** Removes the connection's secrets and its tokens. Give it to the link as its `scrub`. */
  scrub: Scrub;
  close: () => Promise<void>;
};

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
    send: async (signal, attempt, isRefused) => {
      const token = await cache.get(signal);
      const answer = await attempt({ authorization: `Bearer ${token}` });
      if (!isRefused(answer)) return answer;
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
  const headers = auth ? { authorization: `Basic ${basicCredentials(auth)}` } : {};
  return {
    send: (_signal, attempt) => attempt(headers),
    scrub: scrubberFor(context.secrets, HIDDEN),
    close: async () => {},
  };
}
