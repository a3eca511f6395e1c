import type { Json } from "@/lib/platform/json";
import type { Scrub } from "@/lib/platform/scrub";

/** What an answer says of the login. `challenge` is the `WWW-Authenticate` header of a 403. */
type Verdict = { isRefused: boolean; challenge?: Json };

export type Authoriser = {
  /**
   * Runs `attempt` with the login's header. If the answer refuses it, and the login is a
   * token, it runs once more with a new one. Rejects with a Failure when no token can be had.
   */
  send: <Answer>(
    signal: AbortSignal,
    attempt: (headers: Record<string, string>) => Promise<Answer>,
    verdictOf: (answer: Answer) => Verdict,
  ) => Promise<Answer>;
  /** Removes the connection's secrets and its tokens. Give it to the link as its `scrub`. */
  scrub: Scrub;
  close: () => Promise<void>;
};
