import type { Caller } from "@/lib/access/caller";
import type { SignInServices } from "@/lib/access/clients/consent-request";
import { limitRate } from "@/lib/access/clients/limit-rate";
import { RATES } from "@/lib/access/clients/limits";
import { signedInCaller } from "@/lib/access/clients/signed-in-caller";
import { hashCredential } from "@/lib/access/credentials";
import { Refusal } from "@/lib/platform/refusal";
import type { Resource } from "./addresses";

/** Read from the database each time, so that a revocation holds on every replica at once. */
export async function readAccessToken(
  services: SignInServices,
  token: string,
  at: Resource,
): Promise<Caller> {
  const { db, now } = services;
  const signIn = await db.clientSignIn.findFirst({
    where: { tokens: { some: { hash: hashCredential(token), expiresAt: { gt: now() } } } },
    select: { id: true, resource: true, session: { select: { userId: true } } },
  });
  if (!signIn) throw new Refusal(401, "auth.sign_in_ended");
  if (signIn.resource !== at.path)
    throw new Refusal(401, "auth.other_resource", { resource: signIn.resource });
  await limitRate(services, RATES.requests, signIn.session.userId);
  const caller = await signedInCaller(services, signIn.id);
  if (caller === "ended") throw new Refusal(401, "auth.sign_in_ended");
  if (caller === "unvouched") throw new Refusal(503, "auth.unvouched", { retryAfterSeconds: 60 });
  return caller;
}
