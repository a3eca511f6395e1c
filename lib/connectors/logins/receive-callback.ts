import { randomBytes } from "node:crypto";
import { hashCredential } from "@/lib/access/credentials";
import type { ConnectorServices } from "@/lib/connectors/services";
import { Refusal } from "@/lib/platform/refusal";
import { COMPLETION_MS, type Pending } from "./pending";
import { returnPageOf, withParams } from "./start-authorization";

export type CallbackQuery = { state?: string; code?: string; error?: string; iss?: string };

/** `location` is left out for a sign-in that an API token started, which no page can finish. */
export type Returned = { id: string; location?: string };

function answerIn({ code, error, iss }: CallbackQuery, { provider }: Pending): Pending["answer"] {
  if (provider.issuer && (iss === undefined ? provider.sendsIssuer : iss !== provider.issuer))
    throw new Refusal(400, "login.wrong_issuer");
  // Whoever made the address chose these words, so no more than a code of theirs is ever shown.
  if (error) return { error: /^[\w.-]{1,64}$/.test(error) ? error : "unknown" };
  if (!code || !/^[ -~]{1,8000}$/.test(code)) throw new Refusal(400, "login.no_code");
  return { code };
}

/**
 * Takes what the provider sent the browser back with, and redeems nothing yet: whose browser it is, is not known.
 * The id is made only now and given only to that browser, so whoever had the link cannot know it.
 */
export async function receiveCallback(
  services: ConnectorServices,
  connectionName: string,
  query: CallbackQuery,
): Promise<Returned> {
  const { db, vault, now } = services;
  const stateHash = hashCredential(query.state ?? "");
  const row = await db.pendingAuthorization.findUnique({ where: { stateHash } });
  const pending = row && vault.open<Pending>(row.sealed);
  if (!row || !pending) throw new Refusal(400, "login.bad_state");
  if (row.expiresAt <= now()) throw new Refusal(400, "login.link_expired");
  if (row.connectionName !== connectionName) throw new Refusal(400, "login.wrong_redirect");
  const answer = answerIn(query, pending);
  const page = returnPageOf(services, pending.holder);
  const id = randomBytes(32).toString("base64url");
  const { count } = await db.pendingAuthorization.updateMany({
    where: { stateHash },
    data: {
      stateHash: null,
      receiptHash: hashCredential(id),
      sealed: vault.seal({ ...pending, answer }),
      expiresAt: new Date(now().getTime() + COMPLETION_MS),
    },
  });
  if (count === 0) throw new Refusal(400, "login.bad_state");
  return { id, location: page && withParams(page, { authorization: id }) };
}
