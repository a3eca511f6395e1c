import type { Authoriser } from "@/lib/connectors/auth/authoriser";
import { HIDDEN, kindOf } from "@/lib/connectors/kinds";
import { scrubberFor } from "@/lib/platform/scrub";
import { readChallenge } from "./challenge";
import { needsAuthorization } from "./needs-authorization";
import type { Personal } from "./personal";
import type { Secrets, StoredLogin } from "./stored-login";

const REMEMBERED_TOKENS = 20;

export type LoginSource = {
  /** With a token that has not expired. */
  read: () => Promise<StoredLogin>;
  /** After the service has refused its token. */
  renew: (login: StoredLogin) => Promise<Secrets>;
  noteWanted: (login: StoredLogin, scopes: string[]) => Promise<void>;
};

function headersFor({ auth }: Personal, token: string): Record<string, string> {
  const { header = "authorization", prefix } = auth.type === "user_key" ? auth : {};
  const name = header.toLowerCase();
  const before = prefix ?? (name === "authorization" ? "Bearer" : "");
  return { [name]: `${before} ${token}`.trim() };
}

/** Logs requests in as one user. */
export function userAuthoriser(personal: Personal, source: LoginSource): Authoriser {
  const shared = kindOf(personal.settings).secrets(personal.settings);
  let tokens: string[] = [];
  let scrubKnown = scrubberFor(shared, HIDDEN);
  const signed = ({ accessToken, refreshToken = accessToken }: Secrets): Record<string, string> => {
    if (!tokens.includes(accessToken)) {
      tokens = [...new Set([accessToken, refreshToken, ...tokens])].slice(0, REMEMBERED_TOKENS);
      scrubKnown = scrubberFor([...shared, ...tokens], HIDDEN);
    }
    return headersFor(personal, accessToken);
  };
  return {
    send: async (signal, attempt, verdictOf) => {
      const login = await source.read();
      signal.throwIfAborted();
      let answer = await attempt(signed(login.secrets));
      if (verdictOf(answer).isRefused) {
        const renewed = await source.renew(login);
        signal.throwIfAborted();
        answer = await attempt(signed(renewed));
      }
      const { challenge } = verdictOf(answer);
      if (!challenge || login.kind !== "oauth") return answer;
      const { error, scopes } = readChallenge(challenge);
      // What the user has been asked for already is not asked for again, or it would never end.
      const lacking = scopes.filter((scope) => !login.scopes.includes(scope));
      if (error !== "insufficient_scope" || lacking.length === 0) return answer;
      await source.noteWanted(login, lacking);
      throw needsAuthorization([personal.name]);
    },
    scrub: (value) => scrubKnown(value),
    close: async () => {},
  };
}
