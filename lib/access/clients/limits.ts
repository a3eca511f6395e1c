import { DAY_MS, MINUTE_MS } from "@/lib/platform/time-range";
import type { Rate } from "./limit-rate";

export const LIFETIMES = {
  request: 30 * MINUTE_MS,
  code: MINUTE_MS,
  access: 15 * MINUTE_MS,
  /** From the latest refresh. */
  signIn: 30 * DAY_MS,
  /** One that nobody has signed in to. */
  newClient: 7 * DAY_MS,
  /** From its latest token. */
  client: 90 * DAY_MS,
};

export const RATES = {
  metadata: { name: "oauth-metadata", max: 600, windowMs: MINUTE_MS },
  register: { name: "oauth-register", max: 60, windowMs: 10 * MINUTE_MS },
  authorize: { name: "oauth-authorize", max: 120, windowMs: MINUTE_MS },
  token: { name: "oauth-token", max: 1_200, windowMs: MINUTE_MS },
  consent: { name: "oauth-consent", max: 60, windowMs: MINUTE_MS },
  requests: { name: "signed-in-requests", max: 1_200, windowMs: MINUTE_MS },
} satisfies Record<string, Rate>;

export const MAX_SIGN_INS_OF_PERSON = 100;
export const MAX_IDLE_CLIENTS = 10_000;
export const MAX_REDIRECT_URIS = 20;
export const MAX_STATE_LENGTH = 4_000;
/** Of a request's body, and of a client's metadata document. */
export const MAX_OAUTH_BYTES = 20_000;
export const DOCUMENT_MS = 5_000;
