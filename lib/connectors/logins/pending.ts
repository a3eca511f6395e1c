import type { Holder } from "./holder";
import type { Provider } from "./provider";

/** From a link's making to the browser's return. */
export const LINK_MS = 15 * 60_000;
/** From that return to the completion. */
export const COMPLETION_MS = 5 * 60_000;

/** The encrypted part of a `PendingAuthorization`. */
export type Pending = {
  holder: Holder;
  basis: string;
  provider: Provider;
  scopes: string[];
  redirectUri: string;
  url: string;
  verifier: string;
  /** What the browser brought back. */
  answer?: { code: string } | { error: string };
};
